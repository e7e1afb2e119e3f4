// Esc closes whatever was opened last. Only with nothing open is it a shortcut, which stops a turn.

import { isComposing, matches } from '../kit/shortcut';

const open: (() => void)[] = [];

/** Has Esc call `close`, until the function that this returns is called. It suits an `$effect`. */
export function onEscape(close: () => void): () => void {
  open.push(close);
  return () => void open.splice(open.lastIndexOf(close), 1);
}

/** Dialogs, menus and lists come first, since they have the focus. */
export function closeTopmost(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event) || !matches('Escape', event)) return;
  if (document.querySelector('dialog') || (open.length === 0 && !event.repeat)) return;
  event.preventDefault();
  // A key that is held down would go on through every layer, and stop the turn.
  if (!event.repeat) open.at(-1)?.();
}
