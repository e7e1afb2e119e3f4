// The side pane, which holds one tab for each pane that a feature declares.

import type { Component } from 'svelte';

export interface Pane {
  id: string;
  title: string;
  /** Such as `() => import('./FilesPane.svelte')`, which keeps its code out of the launch. */
  load: () => Promise<{ default: Component }>;
  /** Whether its tab shows while another pane is open. It does unless this says no. */
  listed?: () => boolean;
}

class SidePane {
  panes = $state.raw<Pane[]>([]);
  /** The side pane is hidden while none is open. */
  current = $state.raw<Pane>();

  open(pane: Pane): void {
    this.current = pane;
  }

  close(): void {
    this.current = undefined;
  }

  toggle(pane: Pane): void {
    this.current = this.current === pane ? undefined : pane;
  }
}

export const sidePane = new SidePane();

/** Declares a pane. Call it at a module's top level. */
export function definePane(pane: Pane): Pane {
  sidePane.panes = [...sidePane.panes, pane];
  return pane;
}
