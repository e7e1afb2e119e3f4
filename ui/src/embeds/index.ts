// Formulas and images in rendered markdown. Their code loads when the first one shows.

import type { Origin } from '../links/link';

/** Typesets a chunk's formulas and shows its images. Call it again if its text changes. */
export function embed(chunk: Element, origin: Origin): void {
  if (chunk.querySelector('.formula')) import('./formulas').then((it) => it.typeset(chunk));
  if (chunk.querySelector('[data-image]')) import('./images').then((it) => it.show(chunk, origin));
}
