// What other features may ask of the composer.

import type { Component } from 'svelte';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { defineAction } from '../actions/registry';
import type { Queue } from '../contract';
import { onUpdate } from '../core/updates';

export const queues = new SvelteMap<number, Queue>();
export const aboveComposer = new SvelteSet<Component<{ session: number }>>();

/** Shows a component above the composer, for the active session. It may render nothing. */
export function showAboveComposer(component: Component<{ session: number }>): void {
  aboveComposer.add(component);
}

export function focusComposer(): HTMLTextAreaElement | null {
  const field = document.querySelector<HTMLTextAreaElement>('textarea[aria-label=Message]');
  field?.focus();
  return field;
}

/** Types at the caret, over the `replaced` characters before it, as one step that can be undone. */
export function insertInComposer(text: string, replaced = 0): void {
  const field = focusComposer();
  if (!field) return;
  field.selectionStart -= replaced;
  // Nothing newer keeps the undo stack.
  document.execCommand('insertText', false, text);
}

defineAction({
  id: 'composer.focus',
  title: 'Go to the composer',
  shortcut: 'Mod+L',
  run: focusComposer,
});

onUpdate('queue', ({ session, queue }) => queues.set(session, queue));
