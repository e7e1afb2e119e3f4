import type { CommitFile, CommitPart, LastCommit, Underway, WholeReason } from '../../contract';

export const UNDERWAY: Record<Underway, string> = {
  merge: 'A merge is under way. This commit concludes it, so it takes all of the merged files.',
  cherryPick: 'A cherry-pick is under way. This commit concludes it, so it takes all of its files.',
  revert: 'A revert is under way. This commit concludes it, so it takes all of its files.',
  rebase: 'A rebase is under way. After this commit, run git rebase --continue.',
};

export const WHOLE: Record<WholeReason, { title: string; why: string }> = {
  binary: { title: 'A binary file', why: 'It has no lines, so it is committed whole.' },
  lfs: { title: 'A file in Git LFS', why: 'Git stores a pointer to it, so it is committed whole.' },
  symlink: { title: 'A symlink', why: 'It is committed whole.' },
  submodule: {
    title: 'A submodule',
    why: 'This records the commit that it is at. What is uncommitted inside it stays there.',
  },
  tooLarge: { title: 'A large file', why: 'It is too large to show, so it is committed whole.' },
  unreadable: {
    title: 'An unreadable file',
    why: 'It cannot be opened, or its earlier version is not fetched. It is committed whole.',
  },
  denied: {
    title: 'A denied file',
    why: 'A permission profile keeps it from the agent, so it is not shown. It is committed whole.',
  },
};

export function shortId({ id }: LastCommit): string {
  return id.slice(0, 7);
}

export function subjectOf({ message }: LastCommit): string {
  return message.split('\n', 1)[0] ?? '';
}

/** What should be known of a file before it is chosen. */
export function noteOn({ file, parts, conflict }: CommitFile): string | undefined {
  if (conflict) return conflict === 'marked' ? 'has conflicts' : 'was in conflict';
  if (file.authorship === 'maybeAnotherSession') return "may be another session's";
  return parts.some(({ staged }) => staged.length > 0) ? 'staged' : undefined;
}

/** The name of a part that is neither lines nor the whole file. */
export function nameOf({ file }: CommitFile, { kind }: CommitPart): string | undefined {
  if (kind.type === 'rename') return `Rename from ${file.renamedFrom}`;
  const isExecutable = (file.modes?.[1] ?? 0) & 0o100;
  if (kind.type === 'mode') return isExecutable ? 'Make executable' : 'Make not executable';
}
