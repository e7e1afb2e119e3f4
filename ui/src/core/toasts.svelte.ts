import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Cancellable } from '../contract';
import { call, messageOf } from './bridge';

type Progress = { doing?: string; cancels?: Cancellable };

const LIFETIME_MS = 8000;
/** Quicker work is over before its notice could be read. */
const SLOW_MS = 600;

/** The messages on show, each with the timer that ends it. */
export const toasts = new SvelteMap<string, ReturnType<typeof setTimeout>>();
/** The slow work that is going on. */
export const underway = new SvelteSet<Progress>();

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

/** Says what is being done, such as "Forking…", if it is slow. With `cancels`, it offers Cancel. */
export function withProgress<T>(
  doing: string,
  work: Promise<T>,
  cancels?: Cancellable,
): Promise<T> {
  const notice = $state({ doing, cancels });
  const timer = setTimeout(() => underway.add(notice), SLOW_MS);
  return work.finally(() => {
    clearTimeout(timer);
    underway.delete(notice);
  });
}

/** Calls work off. It goes on showing until it has cleaned up. */
export async function cancel(progress: Progress): Promise<void> {
  const work = progress.cancels;
  if (!work) return;
  [progress.doing, progress.cancels] = ['Cancelling…', undefined];
  await call('cancel', { work }).catch(reportFailure);
}
