// Markdown that is no block of a transcript, with its links, formulas and diagrams.

import type { Html } from '../../contract';
import { parseHtml } from '../../kit/html';
import type { Origin } from '../links/link';
import { linkMarkdown } from '../links/linker';
import { embed } from './embed';

/** An attachment for a `.markdown` element. */
export function showMarkdown(blocks: Html[], origin: Origin) {
  return (host: HTMLElement) => {
    host.replaceChildren();
    for (const html of blocks) {
      const chunk = host.appendChild(document.createElement('div'));
      chunk.className = 'chunk';
      chunk.append(parseHtml(html));
      linkMarkdown(chunk, origin);
      embed(chunk, origin);
    }
  };
}
