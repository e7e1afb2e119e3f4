import { quoteInComposer } from '../composer/quote';
import { excerpt } from '../copying/excerpt';
import { markdownOf } from '../copying/markdown';

/** Rendered markdown is quoted as Markdown, and whatever is set in the code font is fenced. */
export function quoteRange(range: Range): void {
  const node = range.commonAncestorContainer;
  const around = node instanceof Element ? node : node.parentElement;
  const isInline = around?.closest('code') && !around.closest('pre');
  const isCode = !!around && !isInline && getComputedStyle(around).fontFamily.includes('monospace');
  const copy = excerpt(range);
  // Unlike a range, a selection reads as the lines that show.
  const selection = getSelection();
  selection?.removeAllRanges();
  selection?.addRange(range);
  const text = copy ? markdownOf(copy) : (selection?.toString() ?? '');
  quoteInComposer(text, isCode ? 'code' : 'quote');
}
