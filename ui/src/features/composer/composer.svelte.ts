// Each session's queue, and typing on the user's behalf.

import { SvelteMap } from 'svelte/reactivity';
import type { Queue } from '../../contract';
import { focusComposer } from '../../core/focus';
import { onUpdate } from '../../core/updates';

export const queues = new SvelteMap<number, Queue>();

/** Types at the caret, over the `replaced` characters before it, as one step that can be undone. */
export function insertInComposer(text: string, replaced = 0): void {
  const field = focusComposer();
  if (!field) return;
  field.selectionStart -= replaced;
  // Nothing newer keeps the undo stack.
  document.execCommand('insertText', false, text);
}

onUpdate('queue', ({ session, queue }) => queues.set(session, queue));
