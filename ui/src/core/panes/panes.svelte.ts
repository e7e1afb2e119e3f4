// The side pane, which holds one tab for each pane that a feature adds.

import type { Component } from 'svelte';
import { Remembered } from '../remembered.svelte';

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
  readonly #openId = new Remembered<string>('pane', '');
  /** The side pane is hidden while none is open. */
  readonly current = $derived(this.panes.find(({ id }) => id === this.#openId.value));

  add(pane: Pane): void {
    this.panes = [...this.panes, pane];
    // It was left open on something that did not outlive the window.
    if (this.current === pane && pane.listed?.() === false) this.close();
  }

  open(id: string): void {
    this.#openId.value = id;
  }

  close(): void {
    this.#openId.value = '';
  }
}

export const sidePane = new SidePane();
