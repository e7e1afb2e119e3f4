// How the window's width is shared between the sidebar, the conversation and the side pane.

import { innerWidth } from 'svelte/reactivity/window';
import { sidePane } from '../core/panes/panes.svelte';
import { Remembered } from '../core/remembered.svelte';

export const MIN_SIDEBAR = 180;
export const MIN_PANE = 280;
const MAX_SIDEBAR = 440;
const MIN_CONVERSATION = 420;
const PANE_SHARE = 0.4;

class Frame {
  readonly #wantsSidebar = new Remembered<boolean>('sidebar', true);
  readonly wantedSidebarWidth = new Remembered<number>('sidebar-width', 240);
  /** Until the user has chosen a width, it is 0, and the pane takes its share of the window. */
  readonly wantedPaneWidth = new Remembered<number>('pane-width', 0);

  readonly #spare = $derived((innerWidth.current ?? 0) - MIN_CONVERSATION);
  readonly maxSidebar = $derived(
    Math.min(MAX_SIDEBAR, this.#spare - (sidePane.current ? MIN_PANE : 0)),
  );
  /** The sidebar gives way where the window cannot hold all three. */
  readonly hasSidebar = $derived(this.#wantsSidebar.value && this.maxSidebar >= MIN_SIDEBAR);
  readonly sidebarWidth = $derived(
    this.hasSidebar ? Math.min(this.wantedSidebarWidth.value, this.maxSidebar) : 0,
  );
  readonly maxPane = $derived(Math.max(MIN_PANE, this.#spare - this.sidebarWidth));
  readonly #share = $derived(
    Math.max(MIN_PANE, Math.round(PANE_SHARE * (innerWidth.current ?? 0))),
  );
  readonly paneWidth = $derived(Math.min(this.wantedPaneWidth.value || this.#share, this.maxPane));

  showSidebar(show: boolean): void {
    this.#wantsSidebar.value = show;
    if (show && !this.hasSidebar) sidePane.close();
  }
}

export const frame = new Frame();
