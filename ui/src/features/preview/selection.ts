/** The line on which a selection began, and the one that it has reached. */
export type LineRange = [number, number];

export function lineOf(node: Node | null): number | undefined {
  const element = node instanceof Element ? node : node?.parentElement;
  const line = element?.closest<HTMLElement>('[data-line]')?.dataset.line;
  return line ? Number(line) : undefined;
}

/** The lines inside `frame` of which some text is selected. */
export function selectedLines(frame: Element): LineRange | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  if (!frame.contains(range.commonAncestorContainer)) return undefined;
  const [first, last] = [lineOf(range.startContainer), lineOf(range.endContainer)];
  if (!first || !last) return undefined;
  // A selection of whole lines ends at the start of the next.
  return [first, last > first && selection.toString().endsWith('\n') ? last - 1 : last];
}
