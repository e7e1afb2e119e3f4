// What the Changes pane is asked to show. It outlives the pane, whose code loads on first use.

import type { ChangeScope } from '../../contract';
import { sessions } from '../../core/sessions/sessions.svelte';

const LATEST: ChangeScope = { type: 'latest' };

class ChangesView {
  #chosen = $state.raw<{ session: number | null; scope: ChangeScope }>();
  /** A file to scroll to, until the pane has done so. */
  path = $state<string>();
  /** For each list that has been read past its first file, the file that was read last. */
  readonly places = new Map<string, string>();
  /** The list of diffs, while it shows. `step` moves to the next or the previous change. */
  diffs = $state.raw<{ step: (by: 1 | -1) => void; focus: () => void }>();

  readonly scope = $derived(
    this.#chosen?.session === sessions.activeId ? this.#chosen.scope : LATEST,
  );

  choose(scope: ChangeScope, path?: string): void {
    this.#chosen = { session: sessions.activeId, scope };
    this.path = path;
  }
}

export const changesView = new ChangesView();
