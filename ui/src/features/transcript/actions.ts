import { tick } from 'svelte';
import type { Action } from '../../core/actions/registry';
import { shown } from '../../core/transcript/transcript.svelte';

export const goToEnd: Action = {
  id: 'transcript.end',
  title: 'Jump to latest',
  shortcut: 'Alt+End',
  enabled: () => shown.transcript !== undefined,
  run: () => shown.transcript?.goToEnd(),
};

const waitingCards = () => [
  ...document.querySelectorAll('[data-block=approval][data-state=waiting]'),
];

/** The only way that a request gets the focus. Pressed again, it goes to the next one. */
export const goToRequest: Action = {
  id: 'transcript.request',
  title: 'Go to the waiting request',
  shortcut: 'Mod+J',
  enabled: () => shown.transcript !== undefined,
  async run() {
    if (waitingCards().length === 0) {
      const { cards } = await import('./blocks/views');
      await Promise.all([shown.transcript?.goToEnd(), cards.load()]).then(tick);
    }
    const waiting = waitingCards();
    const current = waiting.findIndex((card) => card.contains(document.activeElement));
    const card = waiting[(current + 1) % waiting.length];
    card?.scrollIntoView({ block: 'nearest' });
    card?.querySelector<HTMLElement>('input, .primary')?.focus();
  },
};

export const actions = [goToEnd, goToRequest];
