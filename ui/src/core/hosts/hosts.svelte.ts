// The window's copy of the remote hosts.

import type { Host, Workspace } from '../../contract';
import { onUpdate } from '../updates';
import { hostIdOf, LOCAL } from './ids';

class Hosts {
  all = $state.raw<Host[]>([]);

  /** Those that cannot be asked just now. */
  readonly away = $derived(this.all.filter(({ state }) => state.type !== 'online'));
  /** This machine, and then each host that can be asked. */
  readonly reachable = $derived([
    LOCAL,
    ...this.all.filter(({ state }) => state.type === 'online').map(({ id }) => id),
  ]);
}

export const hosts = new Hosts();

/** The host of a workspace, a session or any other id of an engine's. Nothing for this machine. */
export function hostOf(id: number | null | undefined): Host | undefined {
  return hosts.all.find((host) => host.id === hostIdOf(id ?? 0));
}

export function isOffline(id: number | null | undefined): boolean {
  return (hostOf(id)?.state.type ?? 'online') !== 'online';
}

/** "shop", or "shop on build-box". */
export function placeName(workspace: Workspace | undefined): string {
  const host = hostOf(workspace?.id);
  return host ? `${workspace?.name} on ${host.name}` : (workspace?.name ?? '');
}

onUpdate('hosts', (update) => (hosts.all = update.hosts));
