import { tick } from 'svelte';
import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { shown } from '../../core/transcript/transcript.svelte';
import { withComments } from '../changes/comments.svelte';

export const goToEnd: Action = {
  id: 'transcript.end',
  title: 'Jump to latest',
  shortcut: 'Alt+End',
  enabled: () => shown.transcript !== undefined,
  run: () => shown.transcript?.goToEnd(),
};

const lastFolding = () => shown.transcript?.listed.findLast(({ fold }) => fold);

const toggleSteps: Action = {
  id: 'transcript.steps',
  title: 'Show or hide the steps of the last long turn',
  enabled: () => !!shown.transcript?.folds && !!lastFolding(),
  async run() {
    const [transcript, entry] = [shown.transcript, lastFolding()];
    if (!transcript || !entry) return;
    transcript.place = transcript.isFolded(entry) ? { block: entry.id, offset: 0 } : null;
    await transcript.toggleFold(entry);
  },
};

const lastProposal = () =>
  shown.transcript?.listed.findLast(
    ({ block: { content, state } }) => content.kind === 'plan' && !content.plan && state === 'done',
  );

const implementPlan: Action = {
  id: 'transcript.implement',
  title: 'Implement the proposed plan',
  enabled: () => !!lastProposal(),
  async run() {
    const at = lastProposal()?.at;
    if (
      at &&
      (await withComments(at.session, attempt('implement_plan', { at, session: at.session })))
    ) {
      await shown.transcript?.goToEnd();
    }
  },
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

export const actions = [goToEnd, toggleSteps, implementPlan, goToRequest];
