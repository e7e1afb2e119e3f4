// Makes file references into links, wherever the transcript shows markdown.

import { mount } from 'svelte';
import { launched, onUpdate } from '../core/updates';
import { embed } from '../embeds';
import '../preview';
import { toast } from '../kit/toasts.svelte';
import { onChunkSettled } from '../transcript/markup/markup';
import { linkMarkdown } from './linker';
import './links.css';

export { openInEditor } from './open';

let indexWarning: string | null = null;

onChunkSettled((chunk, { session }) => {
  if (!chunk.closest('.markdown')) return;
  linkMarkdown(chunk, { session });
  embed(chunk, { session });
});

onUpdate('disk', ({ changes: { status } }) => {
  if (status.warning && status.warning !== indexWarning) toast(status.warning);
  indexWarning = status.warning;
});

// Nothing is a link yet, so the launch need not wait for these.
launched.then(async () => {
  const [input, tooltip] = await Promise.all([import('./input'), import('./Tooltip.svelte')]);
  input.listenToLinks();
  mount(tooltip.default, { target: document.body });
});
