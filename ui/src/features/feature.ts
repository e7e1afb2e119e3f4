import type { Binding } from '../core/actions/bindings.svelte';
import type { Action } from '../core/actions/registry';
import type { Pane } from '../core/panes/panes.svelte';

/** What a feature adds to the window. Its `index.ts` exports one, for `shell/features.ts`. */
export interface Feature {
  actions?: Action[];
  /** Keys that its own components run, and that the user can rebind. */
  keys?: Binding[];
  panes?: Pane[];
  /** Runs once, before the first update and the first paint. */
  start?: () => void;
}
