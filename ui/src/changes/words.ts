import type { ChangedFile, ChangedFileKind, UndoObstacle, UntouchedFile } from '../contract';

export const KINDS: Record<ChangedFileKind, { letter: string; word: string }> = {
  created: { letter: 'A', word: 'Created' },
  modified: { letter: 'M', word: 'Modified' },
  deleted: { letter: 'D', word: 'Deleted' },
  renamed: { letter: 'R', word: 'Renamed' },
  modeChanged: { letter: 'M', word: 'Mode changed' },
};

const FORMS = { text: '', binary: 'binary', symlink: 'symlink', folder: 'folder', notCaptured: '' };

const OBSTACLES: Record<UndoObstacle, string> = {
  ignored: 'ignored, so not captured',
  tooLarge: 'over 16 MiB, so not captured',
  unreadable: 'could not be read',
  movedIn: 'moved in from a place that was not captured',
  conflict: 'conflicts with a later change',
  changedAfterPreview: 'changed after the preview',
  failed: 'could not be written',
};

/** "Modified · binary · 644 → 755". */
export function describeChange(file: ChangedFile): string {
  const modes = file.modes?.map((mode) => (mode & 0o7777).toString(8)).join(' → ');
  const lost = file.notRestorable && `not restorable: ${OBSTACLES[file.notRestorable]}`;
  return [KINDS[file.kind].word, FORMS[file.form], modes, lost].filter(Boolean).join(' · ');
}

export function whyUntouched({ why, detail }: UntouchedFile): string {
  return detail ? `${OBSTACLES[why]}: ${detail}` : OBSTACLES[why];
}

export function hasDiff({ form, added, removed }: ChangedFile): boolean {
  return (form === 'text' || form === 'symlink') && added + removed > 0;
}
