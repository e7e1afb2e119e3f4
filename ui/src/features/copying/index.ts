// Copies a selection of rendered markdown as Markdown and as HTML.

import { launched } from '../../core/updates';
import type { Feature } from '../feature';

export const copying: Feature = {
  async start() {
    await launched;
    document.addEventListener('copy', (await import('./selection')).copySelection);
  },
};
