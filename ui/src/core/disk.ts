// Tells links and previews when what they say of the disk may have become untrue.

import type { Content, DiskChanges } from '../contract';
import { onReconnection } from './reconnection';
import { onUpdate } from './updates';

/** Without `changes`, anything may have changed. */
type Listener = (changes?: DiskChanges) => void;

/** Whether a kind of block may have written files by the time that it ends. */
const WRITES: Record<Content['kind'], boolean> = {
  agent: false,
  approval: false,
  assistant: false,
  'auto-review': false,
  changes: true,
  command: true,
  debug: false,
  error: false,
  finding: false,
  hook: false,
  image: false,
  mcp: false,
  notice: false,
  plan: false,
  reasoning: false,
  'turn-changes': false,
  undo: false,
  unknown: false,
  user: false,
  'web-search': false,
};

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
  if (WRITES[block.content.kind] && block.state !== 'running') tell();
});
addEventListener('focus', () => tell());
onReconnection(() => tell());
