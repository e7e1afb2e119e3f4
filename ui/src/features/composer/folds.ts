// A text area with tens of thousands of lines freezes for seconds, so a label stands in for them.

import { counted } from '../../kit/words';

const MAX_CHARS = 100_000;
const MAX_LINES = 2000;
/** How much of each end of a huge message stays on show. */
const END_CHARS = 300;
const LABEL = /\[Long text \d+: [\d,]+ lines?\]/g;

const folded = new Map<string, string>();

export function isHuge(text: string): boolean {
  return text.length > MAX_CHARS || text.split('\n').length > MAX_LINES;
}

/** Keeps `text`, and gives its label. */
export function fold(text: string): string {
  const label = `[Long text ${folded.size + 1}: ${counted(text.split('\n').length, 'line')}]`;
  folded.set(label, text);
  return label;
}

/** Folds the middle of a huge message. The user's own words are usually at its ends. */
export function foldMiddle(text: string): string {
  if (!isHuge(text)) return text;
  const head = /^[^]*\s/.exec(text.slice(0, END_CHARS))?.[0] ?? '';
  const tail = /\s[^]*$/.exec(text.slice(-END_CHARS))?.[0] ?? '';
  return head + fold(text.slice(head.length, text.length - tail.length)) + tail;
}

/** Puts back what each label stands for. */
export function unfold(text: string): string {
  return text.replace(LABEL, (label) => folded.get(label) ?? label);
}
