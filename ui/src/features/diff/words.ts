import type {
  ChangedFile,
  ChangedFileKind,
  GitHead,
  HeadMove,
  UndoObstacle,
  UntouchedFile,
} from '../../contract';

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
  denied: 'denied by a permission profile, so not captured',
};

/** What a file's `KindMark` leaves unsaid: "binary · 644 → 755". */
export function describeChange(file: ChangedFile): string {
  const modes = file.modes?.map((mode) => (mode & 0o7777).toString(8)).join(' → ');
  const lost = file.notRestorable && `not restorable: ${OBSTACLES[file.notRestorable]}`;
  const kept = file.form === 'notCaptured' && !lost && 'ignored, but a copy is kept';
  return [isImage(file) ? '' : FORMS[file.form], modes, lost, kept].filter(Boolean).join(' · ');
}

export function whyUntouched({ why, detail }: UntouchedFile): string {
  return detail ? `${OBSTACLES[why]}: ${detail}` : OBSTACLES[why];
}

function describeHead({ branch, commit }: GitHead): string {
  return branch ? `${branch} (${commit.slice(0, 7)})` : commit.slice(0, 7);
}

/** "HEAD moved from main (1a2b3c4) to side (5d6e7f8)". */
export function describeMove({ repository, from, to }: HeadMove): string {
  const place = repository && ` in ${repository}`;
  return `HEAD moved${place} from ${describeHead(from)} to ${describeHead(to)}`;
}

export function hasDiff({ form, added, removed }: ChangedFile): boolean {
  return (form === 'text' || form === 'symlink') && added + removed > 0;
}

/** Whether it has a picture to compare, as the core tells by its name. */
export function isImage({ path, form, kind }: ChangedFile): boolean {
  const isChanged = (form === 'binary' || form === 'text') && kind !== 'modeChanged';
  return isChanged && /\.(avif|bmp|gif|ico|jpe?g|png|svg|webp)$/i.test(path);
}
