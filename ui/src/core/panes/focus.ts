// A pane's shortcut takes the keyboard to its list, which may not have loaded yet.

import { tick } from 'svelte';
import { sidePane } from './panes.svelte';

const panel = () => document.querySelector<HTMLElement>('[role=tabpanel]');

/** Opens a pane with the focus in its list, or else in the pane until that list comes. */
export async function enterPane(pane: string): Promise<void> {
  sidePane.open(pane);
  await tick();
  (panel()?.querySelector<HTMLElement>(`[data-list-of=${pane}]`) ?? panel())?.focus();
}

/** An attachment for a pane's list. It takes the focus only from the pane itself. */
export function listOf(pane: string) {
  return (list: HTMLElement) => {
    list.dataset.listOf = pane;
    if (document.activeElement === panel()) list.focus();
  };
}
