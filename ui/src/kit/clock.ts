import { createSubscriber } from 'svelte/reactivity';

function clock(tickMs: number): () => number {
  const watch = createSubscriber((update) => {
    const timer = setInterval(update, tickMs);
    return () => clearInterval(timer);
  });
  return () => (watch(), Date.now());
}

/** The time, which changes once a second for whatever shows it, and not at all otherwise. */
export const now = clock(1000);

/** Likewise, once a minute. */
export const thisMinute = clock(60_000);
