import { SvelteMap } from 'svelte/reactivity';
import type { BackendState } from '../../contract';
import { onUpdate } from '../../core/updates';

const states = new SvelteMap<number, BackendState>();

/** How a workspace's Codex is doing. */
export function backendOf(workspace: number): BackendState {
  return states.get(workspace) ?? { type: 'stopped' };
}

/** Whether it cannot work until the user does something. */
export function isInTrouble(workspace: number): boolean {
  return !['stopped', 'starting', 'ready'].includes(backendOf(workspace).type);
}

onUpdate('backend', ({ workspace, state }) => states.set(workspace, state));
