// The rows of a list's diffs, fetched a page at a time as they come into view.

/* eslint-disable svelte/prefer-svelte-reactivity -- only the pages are shown */

import { SvelteMap } from 'svelte/reactivity';
import type { DiffRow } from '../../contract';
import { call } from '../../core/bridge';
import { rowWithin, type Section } from './layout';

const PAGE = 60;
const KEPT_PAGES = 300;

export class Pages {
  /** A page of an earlier list stays until its successor arrives, so that nothing flickers. */
  readonly #pages = new SvelteMap<string, DiffRow[]>();
  readonly #asked = new Set<string>();
  #list?: number;

  /** A row of a section's diff, by its place in the whole list, once it has arrived. */
  rowAt(section: Section, index: number): DiffRow | undefined {
    const row = rowWithin(section, index);
    return this.#pages.get(`${section.key}${Math.floor(row / PAGE)}`)?.[row % PAGE];
  }

  /** For a new list, which has the number of the last if its engine is new too. */
  askAgain(): void {
    this.#asked.clear();
  }

  /** Fetches the page that holds a row, unless that was asked for already. */
  async load(list: number, section: Section, index: number): Promise<void> {
    this.#list = list;
    const page = Math.floor(rowWithin(section, index) / PAGE);
    const name = `${section.key}${page}`;
    if (page < 0 || this.#asked.has(name)) return;
    this.#asked.add(name);
    const args = { list, diff: section.request, from: page * PAGE, count: PAGE };
    const rows = await call('diff_rows', args);
    if (list !== this.#list) return;
    this.#pages.delete(name);
    this.#pages.set(name, rows);
    const [oldest] = this.#pages.keys();
    if (oldest && this.#pages.size > KEPT_PAGES) {
      this.#pages.delete(oldest);
      this.#asked.delete(oldest);
    }
  }
}
