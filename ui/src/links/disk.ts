// Tells links and previews when what they say of the disk may have become untrue.

import type { DiskChanges } from '../contract';
import { onUpdate } from '../core/updates';

/** Without `changes`, anything may have changed. */
type Listener = (changes?: DiskChanges) => void;

const listeners = new Set<Listener>();

/** Calls `listener` until the function that it returns is called. */
export function onDiskChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function tell(changes?: DiskChanges): void {
  for (const listener of listeners) listener(changes);
}

onUpdate('disk', ({ changes }) => tell(changes.everything ? undefined : changes));
// Ignored folders are not watched, so these are the moments at which they are likely to differ.
onUpdate('row', ({ row: { block } }) => {
  const writes = block.content.kind === 'command' || block.content.kind === 'changes';
  if (writes && block.state !== 'running') tell();
});
addEventListener('focus', () => tell());
