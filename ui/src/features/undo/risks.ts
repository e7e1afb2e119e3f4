// Why files start deselected, in words.

import type { UndoPreview, UndoRisk } from '../../contract';

/** Beside a file. */
export const RISKS: Record<UndoRisk, string> = {
  onlyCopy: 'may be the only copy',
  stash: 'from a dropped stash',
  repository: 'moved with its repository',
  checkout: 'also changed by git',
  ignored: 'ignored, and may be your own edit',
};

const NAMED = 3;

/** Above the list: a warning for each risk that one of its files has. */
export function warningsOf({ files, lost }: UndoPreview): string[] {
  const more = lost.length > NAMED ? [`${(lost.length - NAMED).toLocaleString('en')} more`] : [];
  const names = new Intl.ListFormat('en').format([...lost.slice(0, NAMED), ...more]);
  const warnings: Partial<Record<UndoRisk, string>> = {
    onlyCopy: `Undo cannot bring back ${names}. New files may hold all that is left, so they start deselected.`,
    stash:
      'A stash was popped or dropped, and undo cannot put it back. Its files may hold the only copy of its edits, so they start deselected.',
    repository:
      'A repository was moved, and undo cannot move its .git. Its files start deselected, so that they stay with it. To take the move back, move its folder yourself.',
    checkout:
      "Git changed some files that had other changes too, and the two cannot be told apart. Undo would take back git's part as well, so they start deselected.",
  };
  return [...new Set(files.map((file) => file.risk))].flatMap(
    (risk) => (risk && warnings[risk]) ?? [],
  );
}
