// What is said of a worktree, wherever it shows.

import type { Leftovers, Overlap, Standing, TransferSummary } from '../../contract';
import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
import { counted } from '../../kit/words';

function nameOf({ folder }: Overlap, workspace: number): string {
  const own = [...sessions.byId.values()].filter((it) => it.worktree?.folder === folder);
  const session = own.find((it) => !it.closed && it.workspace === workspace);
  return folder === null ? 'the workspace' : session ? `“${titleOf(session)}”` : 'a worktree';
}

/** "Conflicts with “Fix rounding” in cart.ts". */
function describeOverlap(overlap: Overlap, workspace: number): string {
  const { files, count, conflicts } = overlap;
  const where = count === 1 ? files[0]?.split('/').at(-1) : counted(count, 'file');
  return `${conflicts ? 'Conflicts' : 'Overlaps'} with ${nameOf(overlap, workspace)} in ${where}`;
}

function describeLanding(last: TransferSummary | null): string {
  if (!last?.branch || last.transfer === 'update') return 'Landed in the workspace';
  return `Landed on ${last.branch}`;
}

export interface Status {
  kind: 'landed' | 'settled' | 'conflict' | 'overlap';
  text: string;
  /** All of it, for a tooltip. */
  detail: string;
}

/** The one thing most worth knowing about a worktree, if there is any. */
export function statusOf(standing?: Standing & { workspace: number }): Status | undefined {
  if (!standing) return undefined;
  const { unsettled, isLanded, last, overlaps, workspace } = standing;
  const plain = (kind: Status['kind'], text: string) => ({ kind, text, detail: text });
  if (unsettled) return plain('conflict', `Conflicts to settle in ${counted(unsettled, 'file')}`);
  if (isLanded) return plain('landed', describeLanding(last));
  const worst = overlaps.find(({ conflicts }) => conflicts) ?? overlaps[0];
  if (!worst) return last?.conflicts ? plain('settled', 'Conflicts settled') : undefined;
  const more = overlaps.length > 1 ? `, and ${overlaps.length - 1} more` : '';
  const detail = overlaps
    .map((it) => [describeOverlap(it, workspace), ...it.files].join('\n  '))
    .join('\n');
  const kind = worst.conflicts ? 'conflict' : 'overlap';
  return { kind, text: describeOverlap(worst, workspace) + more, detail };
}

/** What removing a worktree would lose, each as "2 changed files". */
export function lossesOf({ unlanded, ignored, detached, inSubmodules }: Leftovers): string[] {
  const commits = detached.length + inSubmodules.length;
  const others = ignored.length > 2 ? ` and ${ignored.length - 1} more` : '';
  return [
    unlanded.length ? counted(unlanded.length, 'changed file') : '',
    commits ? counted(commits, 'commit') : '',
    ignored.length ? `the ignored ${ignored.slice(0, others ? 1 : 2).join(' and ')}${others}` : '',
  ].filter(Boolean);
}
