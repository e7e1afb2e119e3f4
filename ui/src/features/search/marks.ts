// Marks matches with CSS highlights, which leave the transcript's DOM alone.

import { literally } from '../../kit/words';
import './marks.css';

const MAX_MARKS = 2000;
const LINES = 'div, p, li, td, th, pre, h1, h2, h3, h4, h5, h6';

/** Matches `text` as the core does: literally, in any letter case. */
export function patternFor(text: string): RegExp {
  return new RegExp(literally(text), 'giu');
}

/** The matches in `root`, in order. One can span elements, but not lines. */
export function* matchesIn(root: Element, pattern: RegExp): Generator<StaticRange> {
  const pieces: { node: Node; start: number; end: number }[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let text = '';
  let lastLine;
  for (let node; (node = walker.nextNode());) {
    const line = node.parentElement?.closest(LINES);
    if (line !== lastLine) text += '\n';
    lastLine = line;
    const start = text.length;
    text += node.nodeValue;
    pieces.push({ node, start, end: text.length });
  }
  let index = 0;
  const pieceAt = (offset: number) => {
    while ((pieces[index]?.end ?? Infinity) <= offset) index++;
    return pieces[index];
  };
  for (const { index: from, 0: found } of text.matchAll(pattern)) {
    const to = from + found.length;
    const [first, last] = [pieceAt(from), pieceAt(to - 1)];
    if (!first || !last) return;
    yield new StaticRange({
      startContainer: first.node,
      startOffset: from - first.start,
      endContainer: last.node,
      endOffset: to - last.start,
    });
  }
}

/** Keeps the matches in `log` marked as its rows come and go, until the result is called. */
export function keepMarked(
  log: Element,
  pattern: RegExp,
  current: () => AbstractRange | undefined,
): () => void {
  let frame = 0;
  const mark = () => {
    frame = 0;
    const [all, one] = [new Highlight(), new Highlight()];
    for (const range of matchesIn(log, pattern)) if (all.add(range).size === MAX_MARKS) break;
    const range = current();
    if (range) one.add(range).priority = 1;
    CSS.highlights.set('match', all).set('current-match', one);
  };
  const schedule = () => (frame ||= requestAnimationFrame(mark));
  const observer = new MutationObserver(schedule);
  observer.observe(log, { subtree: true, childList: true, characterData: true });
  schedule();
  log.toggleAttribute('data-marked', true);
  return () => {
    log.removeAttribute('data-marked');
    observer.disconnect();
    cancelAnimationFrame(frame);
    CSS.highlights.delete('match');
    CSS.highlights.delete('current-match');
  };
}
