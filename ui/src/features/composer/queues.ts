// Each session's queue.

import { SvelteMap } from 'svelte/reactivity';
import type { Queue } from '../../contract';
import { onUpdate } from '../../core/updates';

export const queues = new SvelteMap<number, Queue>();

onUpdate('queue', ({ session, queue }) => queues.set(session, queue));
