// Typing on the user's behalf.

import { focusComposer } from '../../core/focus';

/** Types at the caret, over the `replaced` characters before it, as one step that can be undone. */
export function insertInComposer(text: string, replaced = 0): void {
  const field = focusComposer();
  if (!field) return;
  field.selectionStart -= replaced;
  // Nothing newer keeps the undo stack.
  document.execCommand('insertText', false, text);
}
