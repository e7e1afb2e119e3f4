// Reads the page as the runs of text that the core scans, as `lectern links` reads markdown.

import type { LinkContext } from '../../contract';

export interface Run {
  text: string;
  context: LinkContext;
  /** Its text nodes, each with its offset in `text`. */
  parts: { node: Text; start: number }[];
  /** For a markdown link: the element whose target the text is. */
  anchor?: HTMLElement;
}

/** The runs in rendered markdown. Spans only colour or group text, so a run goes through them. */
export function markdownRuns(root: Element): Run[] {
  const runs: Run[] = [];
  let open: Run | undefined;
  const visit = (node: Node, context: LinkContext) => {
    if (node instanceof Text) {
      if (!open) runs.push((open = { text: '', context, parts: [] }));
      return append(open, node);
    }
    if (!(node instanceof HTMLElement)) return;
    const { target } = node.dataset;
    const ends = node.localName !== 'span' || target !== undefined;
    if (ends) open = undefined;
    if (target !== undefined)
      runs.push({ text: target, context: 'target', parts: [], anchor: node });
    else if (node.localName !== 'a') {
      const isCode = node.localName === 'code' && context === 'prose';
      const inner = node.localName === 'pre' ? 'output' : isCode ? 'code' : context;
      for (const child of node.childNodes) visit(child, inner);
    }
    if (ends) open = undefined;
  };
  visit(root, root.closest('pre') ? 'output' : 'prose');
  return runs;
}

/** Lines of output as one run, since a line may take its file from a heading above it. */
export function outputRun(lines: Iterable<Element>, heading?: string): Run {
  const run: Run = { text: heading ? `${heading}\n` : '', context: 'output', parts: [] };
  for (const line of lines) {
    for (const node of textNodes(line)) append(run, node);
    run.text += '\n';
  }
  return run;
}

export function textNodes(root: Node): Text[] {
  if (root instanceof Text) return [root];
  return [...root.childNodes].flatMap(textNodes);
}

function append(run: Run, node: Text): void {
  if (node.length > 0) run.parts.push({ node, start: run.text.length });
  run.text += node.data;
}
