// What each session has written but not yet sent.

import { SvelteMap } from 'svelte/reactivity';
import { defineAction } from '../actions/registry';
import type { Queue } from '../contract';
import { attempt } from '../core/attempt';
import { onUpdate } from '../core/updates';
import { shown } from '../transcript/transcript.svelte';

export const drafts = new SvelteMap<number, string>();
export const queues = new SvelteMap<number, Queue>();

/** Sends a session's draft. If the core refuses it, it returns ahead of anything typed since. */
export async function sendDraft(session: number): Promise<void> {
  const text = drafts.get(session);
  if (!text?.trim()) return;
  drafts.delete(session);
  shown.transcript?.goToEnd();
  if (await attempt('send', { session, text })) return;
  const since = drafts.get(session);
  drafts.set(session, since ? `${text}\n${since}` : text);
}

export function focusComposer(): void {
  document.querySelector<HTMLElement>('textarea[aria-label=Message]')?.focus();
}

defineAction({
  id: 'composer.focus',
  title: 'Go to the composer',
  shortcut: 'Mod+L',
  run: focusComposer,
});

onUpdate('queue', ({ session, queue }) => queues.set(session, queue));
