import type { Action } from '../core/actions/registry';
import type { Pane } from '../core/panes/panes.svelte';

/** What a feature adds to the window. Its `index.ts` exports one, for `shell/features.ts`. */
export interface Feature {
  actions?: Action[];
  panes?: Pane[];
  /** Runs once, before the first update and the first paint. */
  start?: () => void;
}
