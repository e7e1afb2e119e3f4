import type { ApplyPlan } from '../../contract';
import { counted } from '../../kit/words';

/** What a transfer would do, in a sentence or two. */
export function describePlan(plan: ApplyPlan): string {
  const { transfer, undoes, branch, isMerge, conflicts } = plan;
  const [files, commits] = [
    counted(plan.files.length, 'file'),
    counted(plan.commits.length, 'commit'),
  ];
  const place = (undoes ?? transfer) === 'update' ? 'this worktree' : 'the workspace';
  const change = plan.files.length ? `${files} will change in ${place}` : '';
  const join = branch ? `${branch} gains ${commits}${isMerge ? ', by a merge commit' : ''}.` : '';
  const sentences = (...all: string[]) => all.filter(Boolean).join(' ');
  const merged = change && `${change}, merged with what is there.`;
  switch (transfer) {
    case 'loose':
      return merged
        ? `${merged} Nothing is staged or committed.`
        : 'The workspace has all of these changes already.';
    case 'oneCommit':
      return branch
        ? `One commit on ${branch} will hold these changes. What you have staged stays out of it.`
        : 'The workspace’s branch has all that can be committed already.';
    case 'commits':
      return sentences(merged, join);
    case 'update':
      return (
        sentences(merged, join) ||
        (conflicts.length ? 'Both sides have changed these.' : 'This worktree is up to date.')
      );
    case 'undo':
      return sentences(
        change ? `${change}.` : 'No file will change.',
        branch ? `${branch} goes back by ${commits}.` : '',
        undoes === 'update'
          ? 'A file that conflicted goes back whole, and other edits since then stay.'
          : 'The worktree keeps its work, and edits since then stay.',
      );
  }
}
