// Puts links around text that is already in the page, and changes nothing else.

import type { LinkPiece } from '../../contract';
import { LINK, markLink, type Origin } from './link';
import { textNodes, type Run } from './runs';

type Point = [Node, number];

/** Makes the links in `runs` those of `pieces`. A link that stays keeps its element. */
export function applyLinks(
  root: Element,
  runs: Run[],
  pieces: LinkPiece[][],
  origin: Origin,
): void {
  const stale = new Set(root.querySelectorAll<HTMLElement>(`${LINK}:not([data-target])`));
  const fresh: { from: Point; to: Point; mark: (element: HTMLElement) => void }[] = [];
  runs.forEach((run, index) => {
    let [end, part] = [0, 0];
    /** The point at an offset. Offsets are asked for in order. */
    const pointAt = (offset: number, isEnd: boolean): Point | undefined => {
      while ((run.parts[part + 1]?.start ?? Infinity) + Number(isEnd) <= offset) part++;
      const found = run.parts[part];
      return found && offset >= found.start ? [found.node, offset - found.start] : undefined;
    };
    for (const piece of pieces[index] ?? []) {
      const start = end;
      end += piece.text.length;
      if (piece.type !== 'link') continue;
      const mark = (element: HTMLElement) =>
        markLink({ ...origin, element, reference: piece.reference }, piece.state);
      const [from, to] = [pointAt(start, false), pointAt(end, true)];
      const old = from?.[0].parentElement?.closest<HTMLElement>(LINK);
      if (run.anchor) mark(run.anchor);
      else if (old?.textContent === piece.text && stale.delete(old)) mark(old);
      else if (from && to) fresh.push({ from, to, mark });
    }
  });
  if (fresh.length + stale.size === 0) return;

  const restoreSelection = saveSelection(root);
  for (const element of stale) element.replaceWith(...element.childNodes);
  // From the end, so that cutting a text node leaves the earlier offsets true.
  for (const { from, to, mark } of fresh.reverse()) {
    const range = rangeOf(from, to);
    const element = document.createElement('span');
    element.append(range.extractContents());
    range.insertNode(element);
    mark(element);
  }
  restoreSelection();
}

function rangeOf(from: Point, to: Point): Range {
  const range = document.createRange();
  range.setStart(...from);
  range.setEnd(...to);
  return range;
}

/** Moving text drops a selection's end that lies in it, so each end is noted as a count of characters. */
function saveSelection(root: Element): () => void {
  const selection = getSelection();
  const { anchorNode, focusNode } = selection ?? {};
  if (!selection || !anchorNode || !focusNode) return () => {};
  if (!root.contains(anchorNode) && !root.contains(focusNode)) return () => {};
  const note = (...point: Point): (() => Point) => {
    if (!root.contains(point[0])) return () => point;
    const count = rangeOf([root, 0], point).toString().length;
    return () => pointAfter(root, count, point[1] === 0) ?? point;
  };
  const anchor = note(anchorNode, selection.anchorOffset);
  const focus = note(focusNode, selection.focusOffset);
  return () => selection.setBaseAndExtent(...anchor(), ...focus());
}

/** Between two nodes, `atStart` picks the start of the second over the end of the first. */
function pointAfter(root: Element, count: number, atStart: boolean): Point | undefined {
  for (const node of textNodes(root)) {
    if (count + Number(atStart) <= node.length) return [node, count];
    count -= node.length;
  }
}
