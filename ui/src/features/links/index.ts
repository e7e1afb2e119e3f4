// Makes file references into links, wherever the transcript shows markdown.

import { mount } from 'svelte';
import { toast } from '../../core/toasts.svelte';
import { onChunkSettled } from '../../core/transcript/markup';
import { launched, onUpdate } from '../../core/updates';
import type { Feature } from '../feature';
import './links.css';

export const links: Feature = {
  start() {
    let linker: typeof import('./linker') | undefined;
    onChunkSettled(async (chunk, at) => {
      if (!chunk.closest('.markdown')) return;
      linker ??= await import('./linker');
      linker.linkMarkdown(chunk, { session: at.session, at });
    });

    let indexWarning: string | null = null;
    onUpdate('disk', ({ changes: { status } }) => {
      if (status.warning && status.warning !== indexWarning) toast(status.warning);
      indexWarning = status.warning;
    });

    // Nothing is a link yet, so the launch need not wait for these.
    launched.then(async () => {
      const [input, tooltip] = await Promise.all([
        import('./input'),
        import('./LinkTooltip.svelte'),
      ]);
      input.listenToLinks();
      mount(tooltip.default, { target: document.body });
    });
  },
};
