import { SvelteMap } from 'svelte/reactivity';

const LIFETIME_MS = 8000;

/** The messages on show, each with the timer that ends it. */
export const toasts = new SvelteMap<string, ReturnType<typeof setTimeout>>();

/** Says something for a few seconds. Saying it again only prolongs it. */
export function toast(message: string): void {
  clearTimeout(toasts.get(message));
  const timer = setTimeout(() => toasts.delete(message), LIFETIME_MS);
  toasts.set(message, timer);
}
