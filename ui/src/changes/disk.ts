// Lets a pane keep up with the disk, however fast it changes.

import type { DiskChanges } from '../contract';
import { onUpdate } from '../core/updates';

const listeners = new Set<(session: number, changes: DiskChanges) => void>();

onUpdate('disk', ({ session, changes }) => listeners.forEach((hear) => hear(session, changes)));

/** Hears of changes in a session's root, until the function that it returns is called. */
export function watchDisk(session: number, hear: (changes: DiskChanges) => void): () => void {
  const listener = (changed: number, changes: DiskChanges) => changed === session && hear(changes);
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Runs `work` one at a time, resting in between. Calls made meanwhile merge into one more run. */
export function coalesced(work: () => Promise<unknown>, restMs = 0): () => Promise<void> {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
        if (restMs) await new Promise((resolve) => setTimeout(resolve, restMs));
      }
    } finally {
      running = false;
    }
  };
}

/** Comparing with the disk takes a snapshot, which a large root should not do all the time. */
export const SNAPSHOT_REST_MS = 500;
