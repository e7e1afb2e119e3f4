// Which attempts of each group are on show. It outlives the pane, as does an unsent follow-up.

import type { Session } from '../../contract';
import { Remembered } from '../../core/remembered.svelte';

/** A column that is narrower than this is hard to read. */
const COLUMN_WIDTH = 380;

class Selection {
  /** Until the user has chosen, as many as fit the window. */
  #chosen = $state.raw<number[]>();
  /** Two are shown as one diff. */
  isAgainst = $state(false);
  readonly followUp: Remembered<string>;

  constructor(group: number) {
    this.followUp = new Remembered(`follow-up-${group}`, '');
  }

  /** In the group's order. Never none. */
  among(attempts: Session[]): Session[] {
    const chosen = attempts.filter(({ id }) => this.#chosen?.includes(id));
    return chosen.length ? chosen : attempts.slice(0, Math.floor(innerWidth / COLUMN_WIDTH) || 1);
  }

  choose(shown: Session[]): void {
    this.#chosen = shown.map(({ id }) => id);
    if (shown.length !== 2) this.isAgainst = false;
  }
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is never shown
const selections = new Map<number, Selection>();

export function selectionOf(group: number): Selection {
  const selection = selections.get(group) ?? new Selection(group);
  selections.set(group, selection);
  return selection;
}
