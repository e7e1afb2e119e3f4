import type { PatchedFile } from '../../contract';

const WORDS = { add: 'Created', update: 'Modified', delete: 'Deleted' };

/** What a patch does to a file, in the word that the changes have for it. */
export function kindOf({ kind, movedTo }: PatchedFile): string {
  return movedTo ? 'Renamed' : WORDS[kind];
}
