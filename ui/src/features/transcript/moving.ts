// Moves through the transcript by keys, wherever the focus is.

import type { Action } from '../../core/actions/registry';
import { call } from '../../core/bridge';
import { painted } from '../../core/painted';
import { reportFailure } from '../../core/toasts.svelte';
import { revealBlock } from '../../core/transcript/reveal';
import { shown } from '../../core/transcript/transcript.svelte';

/** Of the view's height. The rest stays in view, to read on from. */
const PAGE = 0.875;
/** A block that starts this near the top of the view is at the top. */
const SLACK_PX = 2;

const log = () => document.querySelector<HTMLElement>('[role=log]');

/** Anything else that has the focus keeps its own page keys. */
function scrollAction(id: string, title: string, shortcut: string, by: 1 | -1): Action {
  return {
    id,
    title,
    shortcut,
    enabled: () => !!log() && !!document.activeElement?.matches('body, main *'),
    run: () => log()?.scrollBy(0, by * PAGE * (log()?.clientHeight ?? 0)),
  };
}

/** Goes from the top of the view. Past the last message lies the end. */
async function goToMessage(after: boolean): Promise<void> {
  const [transcript, view] = [shown.transcript, log()];
  if (!transcript || !view || (after && !transcript.place)) return;
  const slots = [...view.querySelectorAll<HTMLElement>('.slot')];
  const top = slots.find((it) => it.offsetTop + it.offsetHeight > view.scrollTop + SLACK_PX);
  if (!top) return;
  const { session } = transcript;
  const isCut = top.offsetTop < view.scrollTop - SLACK_PX;
  const from = Number(top.dataset.first) + Number(isCut && !after);
  const block = await call('adjacent_message', { session, from, after });
  if (transcript !== shown.transcript) return;
  if (block !== null) await revealBlock(session, block).then(painted);
  const isAtEnd = view.scrollTop + view.clientHeight >= view.scrollHeight - SLACK_PX;
  if (after && (block === null || (isAtEnd && !transcript.rows.span?.hasNewer))) {
    await transcript.goToEnd();
  }
}

/** Each step starts from where the last one ended. */
let moving: Promise<unknown> = Promise.resolve();

function messageAction(id: string, title: string, shortcut: string, after: boolean): Action {
  return {
    id,
    title,
    shortcut,
    enabled: () => shown.transcript !== undefined,
    run: () => (moving = moving.then(() => goToMessage(after)).catch(reportFailure)),
  };
}

export const movingActions = [
  scrollAction('transcript.pageUp', 'Scroll up a page', 'PageUp', -1),
  scrollAction('transcript.pageDown', 'Scroll down a page', 'PageDown', 1),
  messageAction('transcript.previous', 'Go to your previous message', 'Alt+ArrowUp', false),
  messageAction('transcript.next', 'Go to your next message', 'Alt+ArrowDown', true),
];
