// One file's diff, fetched a page at a time as it comes into view.

import { SvelteMap } from 'svelte/reactivity';
import type { DiffRow } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { coalesced } from '../../core/coalesced';

const PAGE = 200;

export class Pages {
  total = $state<number>();
  failure = $state<string>();

  readonly #file: { view: number; file: number };
  #expanded: [number, number][] = [];
  /** Each with the `#expanded` that it is of. An old one stays until its successor arrives. */
  readonly #pages = new SvelteMap<number, { rows: DiffRow[]; of: unknown }>();
  #inView = { from: 0, to: 0 };

  constructor(view: number, file: number) {
    this.#file = { view, file };
  }

  at(row: number): DiffRow | undefined {
    return this.#pages.get(Math.floor(row / PAGE))?.rows[row % PAGE];
  }

  show(from: number, to: number): void {
    this.#inView = { from, to };
    this.#fetch();
  }

  expand(start: number, end: number): void {
    this.#expanded = [...this.#expanded, [start, end]];
    this.#fetch();
  }

  readonly #fetch = coalesced(async () => {
    const [{ from, to }, expanded] = [this.#inView, this.#expanded];
    try {
      for (let page = Math.floor(from / PAGE); page * PAGE <= to; page++) {
        if (this.#pages.get(page)?.of === expanded) continue;
        const args = { ...this.#file, expanded, from: page * PAGE, count: PAGE };
        const { rows, total } = await call('commit_rows', args);
        this.#pages.set(page, { rows, of: expanded });
        this.total = total;
      }
    } catch (failure) {
      this.failure = messageOf(failure);
    }
  });
}
