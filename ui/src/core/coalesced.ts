// Lets a pane keep up with the disk, however fast it changes.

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
