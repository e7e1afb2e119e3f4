// A diff's text as nodes. They are made by hand, since a fast scroll makes thousands a second.

import type { DiffSpan } from '../../contract';

/** The characters that would hide or reorder the text around them. */
const CONTROL = /((?![\t\n\r])[\p{Cc}\u202A-\u202E\u2066-\u2069])/u;

export function nodesOf(span: DiffSpan): (Node | string)[] {
  const content = span.text.split(CONTROL).flatMap<Node | string>((part, index) => {
    return index % 2 ? control(part) : part || [];
  });
  if (span.type === 'code') return span.colour ? [element('span', span.colour, content)] : content;
  return [element('mark', span.type === 'ending' ? 'line-ending' : '', content)];
}

function control(character: string): HTMLElement {
  const shown = element('span', 'control', [character]);
  shown.dataset.code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  return shown;
}

function element(tag: string, className: string, content: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}
