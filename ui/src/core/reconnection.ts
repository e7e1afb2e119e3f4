// Tells what was asked of a host in vain when to ask again.

import { onUpdate } from './updates';

const listeners = new Set<() => void>();
let online: number[] = [];

/** Calls `listener` whenever a host connects, until the function that it returns is called. */
export function onReconnection(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

onUpdate('hosts', ({ hosts }) => {
  const before = online;
  online = hosts.filter(({ state }) => state.type === 'online').map(({ id }) => id);
  if (online.some((id) => !before.includes(id))) listeners.forEach((listener) => listener());
});
