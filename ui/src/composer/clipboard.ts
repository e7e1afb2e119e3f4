// Pasting into the composer, and copying out of it.

import { insertInComposer } from './composer.svelte';
import { fold, isHuge, unfold } from './folds';
import { pasteImages } from './images/attach';

/** Ordinary text is left to the field. */
export function paste(session: number, event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData('text/plain') ?? '';
  if (files.length || !text) pasteImages(session, files);
  else if (isHuge(text)) insertInComposer(fold(text.replaceAll('\r\n', '\n')));
  else return;
  event.preventDefault();
}

/** Copies what a label stands for, not the label. */
export function copy(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  const { value, selectionStart, selectionEnd } = event.currentTarget;
  const selected = value.slice(selectionStart, selectionEnd);
  const whole = unfold(selected);
  if (whole === selected) return;
  event.clipboardData?.setData('text/plain', whole);
  event.preventDefault();
  if (event.type === 'cut') document.execCommand('delete');
}
