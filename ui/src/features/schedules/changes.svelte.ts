import { SvelteMap } from 'svelte/reactivity';
import { onUpdate } from '../../core/updates';

/** Counts the changes to each workspace's schedules, so that a view of them knows to ask again. */
export const changes = new SvelteMap<number, number>();

onUpdate('schedulesChanged', ({ workspace }) => {
  changes.set(workspace, (changes.get(workspace) ?? 0) + 1);
});
