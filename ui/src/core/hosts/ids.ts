// Two hosts use the same numbers and paths, so the top bits of an id say which host it is from.

const NUMBER_BITS = 24;

/** This machine. */
export const LOCAL = 0;

/** The host of a workspace, a session, a terminal or any other id of an engine's. */
export function hostIdOf(id: number): number {
  return id >>> NUMBER_BITS;
}

/** A key for a path on a host. */
export function pathKey(host: number, path: string): string {
  return `${host}:${path}`;
}

/** A key for a path on the host that `id` is from. */
export function onHost(id: number, path: string): string {
  return pathKey(hostIdOf(id), path);
}
