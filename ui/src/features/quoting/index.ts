// Quotes a passage of the transcript in the composer.

import { mount } from 'svelte';
import { launched } from '../../core/updates';
import type { Feature } from '../feature';
import { quote } from './passage.svelte';

export const quoting: Feature = {
  actions: [quote],
  async start() {
    await launched;
    mount((await import('./QuoteButton.svelte')).default, { target: document.body });
  },
};
