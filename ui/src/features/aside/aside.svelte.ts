// Each session's side question. It is kept only until it is closed, or the window is.

import { SvelteMap } from 'svelte/reactivity';
import type { Html } from '../../contract';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';

export interface Aside {
  question: string;
  /** Each of its blocks. */
  answer: Promise<Html[]>;
}

export const asides = new SvelteMap<number, Aside>();

export async function askAside(session: number, question: string): Promise<void> {
  await closeAside(session);
  const answer = call('ask_aside', { session, text: question });
  // Its card shows a failure, whenever the session is next on show.
  answer.catch(() => {});
  asides.set(session, { question, answer });
}

export async function closeAside(session: number): Promise<void> {
  if (asides.delete(session)) await attempt('cancel', { work: { type: 'sideQuestion', session } });
}
