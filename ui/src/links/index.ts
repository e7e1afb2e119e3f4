// Makes file references into links, wherever the transcript shows markdown.

import { mount } from 'svelte';
import { onUpdate } from '../core/updates';
import { embed } from '../embeds';
import { toast } from '../kit/toasts.svelte';
import { onChunkSettled } from '../transcript/markup/markup';
import { listenToLinks } from './input';
import { linkMarkdown } from './linker';
import './links.css';
import Tooltip from './Tooltip.svelte';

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

listenToLinks();
mount(Tooltip, { target: document.body });
