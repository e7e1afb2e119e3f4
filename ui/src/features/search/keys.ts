import type { Binding } from '../../core/actions/bindings.svelte';

const key = (name: string, title: string, shortcut: string): Binding => ({
  id: `search.${name}`,
  title,
  shortcut,
  scope: 'find',
});

export const NEXT_MATCH = key('next', 'Next match, while finding', 'Mod+G');
export const PREVIOUS_MATCH = key('previous', 'Previous match, while finding', 'Mod+Shift+G');
