// The side pane, which holds one tab for each pane that a feature adds.

import { untrack, type Component } from 'svelte';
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
  /** It covers the whole window, until it closes or the focus goes to what lies under it. */
  fills = $state(false);
  /** Counts each time that one is asked for. */
  openings = $state(0);
  /** The pane that the current one has covered. */
  #under?: string;

  add(pane: Pane): void {
    this.panes = [...this.panes, pane];
    // It was left open on something that did not outlive the window.
    if (this.current === pane && pane.listed?.() === false) this.close();
  }

  open(id: string): void {
    this.#under = undefined;
    this.#openId.value = id;
    if (!id) this.fills = false;
    untrack(() => this.openings++);
  }

  /** Opens a pane for a look, after which `goBack` returns to the one that is open now. */
  openOver(id: string): void {
    const under = this.current?.id === id ? this.#under : this.current?.id;
    this.open(id);
    this.#under = under;
  }

  /** A pane that fills the window gives that up before it closes. */
  goBack(): void {
    if (this.fills && !this.#under) this.fills = false;
    else this.open(this.#under ?? '');
  }

  close(): void {
    this.open('');
  }
}

export const sidePane = new SidePane();
