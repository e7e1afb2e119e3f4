import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { messageOf } from '../core/bridge';

const LIFETIME_MS = 8000;
/** Quicker work is over before its notice could be read. */
const SLOW_MS = 600;

/** The messages on show, each with the timer that ends it. */
export const toasts = new SvelteMap<string, ReturnType<typeof setTimeout>>();
/** The slow work that is going on. */
export const underway = new SvelteSet<{ doing: string }>();

/** Says something for a few seconds. Saying it again only prolongs it. */
export function toast(message: string): void {
  clearTimeout(toasts.get(message));
  const timer = setTimeout(() => toasts.delete(message), LIFETIME_MS);
  toasts.set(message, timer);
}

/** Shows what a call rejected with. */
export function reportFailure(failure: unknown): undefined {
  toast(messageOf(failure));
}

/** Says what is being done, such as "Forking…", if it turns out to be slow. */
export function withProgress<T>(doing: string, work: Promise<T>): Promise<T> {
  const notice = { doing };
  const timer = setTimeout(() => underway.add(notice), SLOW_MS);
  return work.finally(() => {
    clearTimeout(timer);
    underway.delete(notice);
  });
}
