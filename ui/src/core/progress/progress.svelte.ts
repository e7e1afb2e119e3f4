import { SvelteMap } from 'svelte/reactivity';
import type { Cancellable } from '../../contract';
import { onUpdate } from '../updates';

const lines = new SvelteMap<string, string>();
const counts = new SvelteMap<string, number>();

const keyOf = (work: Cancellable) =>
  `${work.type} ${'session' in work ? work.session : work.workspace}`;

onUpdate('progress', ({ work, line }) => {
  counts.set(keyOf(work), progressCount(work) + 1);
  if (line === null) lines.delete(keyOf(work));
  else lines.set(keyOf(work), line);
});

/** Grows whenever the work has printed more, and when it ends. */
export function progressCount(work: Cancellable): number {
  return counts.get(keyOf(work)) ?? 0;
}

/** The latest that slow work has said of its progress, if it says any. */
export function progressOf(work?: Cancellable): string | undefined {
  return work && lines.get(keyOf(work));
}
