import { SvelteMap } from 'svelte/reactivity';
import type { Cancellable } from '../../contract';
import { onUpdate } from '../updates';

const lines = new SvelteMap<string, string>();

const keyOf = (work: Cancellable) =>
  `${work.type} ${'session' in work ? work.session : work.workspace}`;

onUpdate('progress', ({ work, line }) => {
  if (line === null) lines.delete(keyOf(work));
  else lines.set(keyOf(work), line);
});

/** The latest that slow work has said of its progress, if it says any. */
export function progressOf(work?: Cancellable): string | undefined {
  return work && lines.get(keyOf(work));
}
