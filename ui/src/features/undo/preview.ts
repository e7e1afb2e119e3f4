import type { UndoTarget } from '../../contract';
import { openDialog } from '../../kit/dialogs';

/**
 * Shows what an undo would do, and lets the user confirm it. Resolves to whether they did.
 * For the files of every turn after a block, the target is `{ type: 'turnsAfter', block }`.
 * `verb` is the word for a `listed` target, such as "Discard".
 */
export async function previewUndo(
  session: number,
  target: UndoTarget,
  verb = 'Undo',
): Promise<boolean> {
  const { default: UndoDialog } = await import('./UndoDialog.svelte');
  return new Promise((onclose) => openDialog(UndoDialog, { session, target, verb, onclose }));
}
