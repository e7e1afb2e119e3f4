import { matches, takesEveryKey } from '../kit/shortcut';

/** Undoes or redoes typing in any field. WebKitGTK binds no keys to these. */
export function undoTyping(event: KeyboardEvent): void {
  const command = matches('Mod+Z', event) ? 'undo' : matches('Mod+Shift+Z', event) && 'redo';
  if (!command || takesEveryKey(event) || !document.activeElement?.matches('input, textarea'))
    return;
  event.preventDefault();
  document.execCommand(command);
}
