// Pasting into the composer, and copying out of it.

import { pasteImages } from './attach';
import { insertInComposer } from './insert';
import { fold, isHuge, unfold } from './folds';

/** Ordinary text that comes alone is left to the field. */
export function paste(session: number, event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = (event.clipboardData?.getData('text/plain') ?? '').replaceAll('\r\n', '\n');
  const mayHaveImages = files.length > 0 || !text;
  if (!mayHaveImages && !isHuge(text)) return;
  if (text) insertInComposer(isHuge(text) ? fold(text) : text);
  if (mayHaveImages) pasteImages(session, files);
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
