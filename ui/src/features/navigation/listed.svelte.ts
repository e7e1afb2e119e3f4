// The threads that Codex knows for each workspace, and that are no session yet.

import { SvelteMap } from 'svelte/reactivity';
import { call, messageOf } from '../../core/bridge';
import { reportFailure, withProgress } from '../../core/toasts.svelte';
import { onUpdate } from '../../core/updates';
import type { Listing } from './tree';

export const listings = new SvelteMap<number, Listing>();

/** Asks for the latest page again, or for the next older one. */
export async function listThreads(workspace: number, page: 'latest' | 'older'): Promise<void> {
  const before = listings.get(workspace) ?? { threads: [], next: null };
  if (before.loading) return;
  const update = (change: Partial<Listing>) =>
    listings.set(workspace, { ...before, ...listings.get(workspace), ...change });
  update({ loading: page });
  try {
    const cursor = page === 'older' ? before.next : null;
    const { threads, next } = await call('list_threads', { workspace, cursor });
    // A latest page that reaches what is known leaves the older pages as they are.
    const known = listings.get(workspace)?.threads ?? [];
    const others = known.filter(({ id }) => !threads.some((thread) => thread.id === id));
    const joins = page === 'latest' && next !== null && others.length < known.length;
    update({
      threads: page === 'older' || joins ? [...others, ...threads] : threads,
      next: joins ? before.next : next,
      failure: undefined,
    });
  } catch (failure) {
    update({ failure: messageOf(failure) });
  }
  update({ loading: undefined });
}

/** Makes a listed thread a session. Gives nothing after a failure, which it shows. */
export async function sessionFor(workspace: number, thread: string) {
  const session = call('session_for_thread', { workspace, thread });
  return withProgress('Opening the thread…', session).catch(reportFailure);
}

// A thread that has had a session is never listed again, even once that is deleted.
onUpdate('sessions', ({ sessions }) => {
  for (const { workspace, thread } of sessions) {
    const listing = listings.get(workspace);
    if (!listing?.threads.some(({ id }) => id === thread)) continue;
    const threads = listing.threads.filter(({ id }) => id !== thread);
    listings.set(workspace, { ...listing, threads });
  }
});
