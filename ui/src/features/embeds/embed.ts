// Formulas, images and diagrams in rendered markdown. Their code loads when the first one shows.

import type { Origin } from '../links/link';

/** Shows a chunk's formulas, images and diagrams. Call it again if its text changes. */
export function embed(chunk: Element, origin: Origin): void {
  if (chunk.querySelector('.formula')) import('./formulas').then((it) => it.typeset(chunk));
  if (chunk.querySelector('[data-image]')) import('./images').then((it) => it.show(chunk, origin));
  const fences = chunk.querySelectorAll('pre[data-language=mermaid i]');
  if (fences.length > 0) import('./diagrams').then((it) => fences.forEach(it.draw));
}
