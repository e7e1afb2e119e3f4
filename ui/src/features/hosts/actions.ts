import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { hosts } from '../../core/hosts/hosts.svelte';

export const reconnect: Action = {
  id: 'hosts.reconnect',
  title: 'Reconnect to remote hosts',
  enabled: () => hosts.away.length > 0,
  run: () => hosts.away.forEach(({ id }) => attempt('retry_host', { host: id })),
};

/** A refused login is left for the user to retry. */
export function retryLost(): void {
  for (const { id, state } of hosts.away) {
    if (state.type === 'offline') attempt('retry_host', { host: id });
  }
}
