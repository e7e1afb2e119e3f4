// Copying a selection of rendered markdown gives Markdown as plain text, and HTML as rich text.

import { excerpt } from './excerpt';
import { markdownOf } from './markdown';

/** A selection with no rendered markdown in it is left to the webview. */
export function copySelection(event: ClipboardEvent): void {
  const selection = getSelection();
  const isInField = event.target instanceof Element && event.target.matches('input, textarea');
  if (isInField || selection?.type !== 'Range') return;
  const copy = excerpt(selection.getRangeAt(0));
  if (!copy) return;
  event.clipboardData?.setData('text/plain', markdownOf(copy));
  event.clipboardData?.setData('text/html', copy.innerHTML);
  event.preventDefault();
}
