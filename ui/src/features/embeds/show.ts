// Markdown that is no block of a transcript, with its links, formulas and diagrams.

import type { Origin } from '../links/link';
import { linkMarkdown } from '../links/linker';
import { embed } from './embed';

/** An attachment for a `.markdown` element. All outside text in `blocks` has been escaped. */
export function showMarkdown(blocks: string[], origin: Origin) {
  return (host: HTMLElement) => {
    host.innerHTML = blocks.map((html) => `<div class="chunk">${html}</div>`).join('');
    for (const chunk of host.children) {
      linkMarkdown(chunk, origin);
      embed(chunk, origin);
    }
  };
}
