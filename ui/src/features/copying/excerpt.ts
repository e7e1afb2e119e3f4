// What a range holds, as plain HTML: without the page's wrappers, classes and controls.

const KEPT = /^(p|h[1-6]|[uo]l|li|blockquote|table|t[rhd]|thead|tbody|em|strong|del|code|br|hr)$/;
const ATTRIBUTES = ['dir', 'data-target', 'data-image'];
/** A selection inside one of these is words, and not a list of one item or a table of one cell. */
const LINE = 'p, li, td, th, h1, h2, h3, h4, h5, h6';

/** Nothing if the range holds no rendered markdown. */
export function excerpt(selected: Range): HTMLElement | undefined {
  const range = trimmed(selected);
  const inner = elementOf(range.commonAncestorContainer);
  if (!inner) return;
  const root = inner.closest('.markdown');
  const copy = document.createElement('div');
  if (!root) {
    const all = [...inner.querySelectorAll('.markdown')];
    if (!all.some((markdown) => range.intersectsNode(markdown))) return;
    copy.append(...acrossBlocks(inner, range));
  } else if (inner.closest('code')) {
    // Code alone is wanted for a terminal or an editor, where a fence would be in the way.
    copy.append(verbatim('pre', range.toString().replace(/\n$/, '')));
  } else {
    const formula = inner.closest('.formula');
    const frame = formula ?? inner.closest(`${LINE}, ul, ol, table`) ?? root;
    const isWords = frame.matches(LINE) && !frame.matches('p[dir]');
    copy.append(...(isWords ? contents(frame, range) : clean(frame, range)));
  }
  return copy;
}

/** The range from its first text to its last. A triple click ends at the start of the next block. */
function trimmed(range: Range): Range {
  const texts = [...textsIn(range.commonAncestorContainer, range)];
  const [first, last] = [texts[0], texts.at(-1)];
  // An image at either end has no text, and would be cut off.
  if (!first || !last || range.cloneContents().querySelector('img')) return range;
  const inner = range.cloneRange();
  if (first !== range.startContainer && !elementOf(range.startContainer)?.closest('code')) {
    inner.setStart(first, 0);
  }
  if (last !== range.endContainer) inner.setEnd(last, last.length);
  return inner;
}

function* textsIn(node: Node, range: Range): Generator<Text> {
  if (node instanceof Text && textOf(node, range).trim()) yield node;
  for (const child of touched(node, range)) yield* textsIn(child, range);
}

function touched(parent: Node, range: Range): Node[] {
  return [...parent.childNodes].filter((child) => range.intersectsNode(child));
}

function textOf(text: Text, { startContainer, startOffset, endContainer, endOffset }: Range) {
  const from = text === startContainer ? startOffset : 0;
  return text.data.slice(from, text === endContainer ? endOffset : undefined);
}

/** The messages as they are, and each line of the cards between them as it reads. */
function acrossBlocks(node: Element, range: Range): Node[] {
  if (node.matches('.markdown')) return contents(node, range);
  if (getComputedStyle(node).display === 'none' || node.matches('button:not(.heading)')) return [];
  if (node.querySelector('.markdown, [data-block]')) {
    const children = touched(node, range).filter((child) => child instanceof Element);
    return children.flatMap((child) => acrossBlocks(child, range));
  }
  let [text, line]: [string, unknown] = ['', undefined];
  for (const piece of textsIn(node, range)) {
    const next = piece.parentElement?.closest('div, p, li, dt, dd, pre, button');
    text += (text && next !== line ? '\n' : '') + textOf(piece, range);
    line = next;
  }
  return text ? [verbatim('pre', text)] : [];
}

function contents(parent: Element, range: Range): Node[] {
  return touched(parent, range).flatMap((child) => clean(child, range));
}

function clean(node: Node, range: Range): Node[] {
  if (node instanceof Text) return [new Text(textOf(node, range))];
  if (!(node instanceof HTMLElement) || node.matches('button, summary')) return [];
  const { url, target, tex, language } = node.dataset;
  if (node instanceof HTMLInputElement) return [new Text(node.checked ? '[x] ' : '[ ] ')];
  if (node instanceof HTMLImageElement) return [new Text(node.alt)];
  if (tex !== undefined) {
    const mark = node.matches('.display') ? '$$' : '$';
    return [verbatim('span', mark + tex + mark)];
  }
  if (node.localName === 'pre') return [codeBlock(node, language ?? '', range)];
  const isLink = url !== undefined || target !== undefined;
  const children = contents(node, range);
  if (!isLink && !KEPT.test(node.localName)) return children;
  const checkbox = node.localName === 'li' && node.querySelector(':scope > input');
  if (checkbox && !range.intersectsNode(checkbox)) children.unshift(...clean(checkbox, range));
  const copy = document.createElement(isLink ? 'a' : node.localName);
  copy.append(...children);
  for (const name of ATTRIBUTES) {
    if (node.hasAttribute(name)) copy.setAttribute(name, node.getAttribute(name) ?? '');
  }
  if (url) copy.setAttribute('href', url);
  const align = /align-(\w+)/.exec(node.className)?.[1];
  if (align) copy.setAttribute('align', align);
  if (node instanceof HTMLOListElement) {
    const skipped = [...node.children].findIndex((item) => range.intersectsNode(item));
    copy.setAttribute('start', String(node.start + Math.max(0, skipped)));
  }
  if (node.localName === 'table' && node.parentElement?.dir) copy.dir = node.parentElement.dir;
  return [copy];
}

/** A diagram is copied as its source, which may be hidden and so is taken whole. */
function codeBlock(pre: Element, language: string, range: Range): HTMLElement {
  const code = pre.querySelector('code') ?? pre;
  const isWhole = pre.querySelector('.diagram') !== null;
  const copy = document.createElement('pre');
  const text = document.createElement('code');
  text.append(...(isWhole ? [code.textContent] : contents(code, range)));
  copy.dataset.language = language;
  copy.append(text);
  return copy;
}

/** Text that is the same in Markdown. */
function verbatim(tag: string, text: string): HTMLElement {
  const element = Object.assign(document.createElement(tag), { textContent: text });
  element.dataset.verbatim = '';
  return element;
}

function elementOf(node: Node): Element | null {
  return node instanceof Element ? node : node.parentElement;
}
