import { createSubscriber } from 'svelte/reactivity';

const watch = createSubscriber((update) => {
  const timer = setInterval(update, 1000);
  return () => clearInterval(timer);
});

/** The time, which changes once a second for whatever shows it, and not at all otherwise. */
export function now(): number {
  watch();
  return Date.now();
}
