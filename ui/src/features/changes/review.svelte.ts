// One scope's changes as the pane shows them. Rows are fetched a page at a time, as they come into view.

/* eslint-disable svelte/prefer-svelte-reactivity -- only `sections` and the pages are shown */

import { SvelteMap } from 'svelte/reactivity';
import type { ChangedFile, ChangeList, ChangeScope, DiffRow, DiffShape } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { coalesced } from '../../core/coalesced';
import { Remembered } from '../../core/remembered.svelte';
import { hasDiff } from '../diff/words';
import { HEADING_ROWS, layOut, sectionAt, type Part, type Section } from './layout';

const PAGE = 60;
const KEPT_PAGES = 300;
/** In a longer list every file starts collapsed, since laying it out means comparing them all. */
const OPEN_FILES = 3000;

export const sideBySide = new Remembered<boolean>('diff-side-by-side', false);
export const ignoreWhitespace = new Remembered<boolean>('diff-ignore-whitespace', false);

export class Review {
  list = $state.raw<ChangeList>();
  sections = $state.raw<Section[]>([]);
  failure = $state<string>();

  readonly session: number;
  readonly #scope: ChangeScope;
  #isStale = true;
  #shapes = new Map<string, DiffShape>();
  readonly #opened = new Map<string, boolean>();
  readonly #expanded = new Map<string, [number, number][]>();
  /** A page of an earlier list stays until its successor arrives, so that nothing flickers. */
  readonly #pages = new SvelteMap<string, DiffRow[]>();
  readonly #asked = new Set<string>();
  #inView = { from: 0, to: 0 };

  constructor(session: number, scope: ChangeScope) {
    this.session = session;
    this.#scope = scope;
  }

  /** Lays the files out again, after a change to how they are shown. */
  readonly arrange = coalesced(async () => {
    try {
      const isStale = this.#isStale || this.failure !== undefined;
      this.#isStale = false;
      const args = { session: this.session, scope: this.#scope };
      const list = !isStale && this.list ? this.list : await call('open_changes', args);
      const shapes = list === this.list ? this.#shapes : new Map<string, DiffShape>();
      const parts = list.files.map((file) => this.#part(file));
      const open = parts.filter(({ file }) => this.#isOpen(file, list));
      const missing = open.filter(({ key }) => !shapes.has(key));
      const diffs = missing.map(({ request }) => request);
      const found = await call('diff_shapes', { list: list.id, diffs });
      missing.forEach(({ key }, index) => found[index] && shapes.set(key, found[index]));
      for (const part of open) part.shape = shapes.get(part.key);

      if (list !== this.list) this.#asked.clear();
      [this.list, this.#shapes, this.failure] = [list, shapes, undefined];
      this.sections = layOut(parts);
      this.#fetch();
    } catch (failure) {
      this.failure = messageOf(failure);
    }
  });

  /** Compares again. */
  refresh(): Promise<void> {
    this.#isStale = true;
    return this.arrange();
  }

  setOpen(files: ChangedFile[], open: boolean): Promise<void> {
    for (const { path } of files) this.#opened.set(path, open);
    return this.arrange();
  }

  expand({ path }: ChangedFile, start: number, end: number): void {
    this.#expanded.set(path, [...(this.#expanded.get(path) ?? []), [start, end]]);
    this.arrange();
  }

  /** A row of a section's diff, by its place in the whole list, once it has arrived. */
  rowAt(section: Section, index: number): DiffRow | undefined {
    const row = index - section.start - HEADING_ROWS;
    return this.#pages.get(`${section.key}${Math.floor(row / PAGE)}`)?.[row % PAGE];
  }

  show(from: number, to: number): void {
    this.#inView = { from, to };
    this.#fetch();
  }

  /** One screen at a time, so that a long drag of the scrollbar asks for little on its way. */
  readonly #fetch = coalesced(async () => {
    const list = this.list;
    if (!list) return;
    const loads: Promise<void>[] = [];
    for (let index = this.#inView.from; index < this.#inView.to; index++) {
      const section = sectionAt(this.sections, index);
      const page = Math.floor((index - (section?.start ?? 0) - HEADING_ROWS) / PAGE);
      if (section?.shape && page >= 0 && !this.#asked.has(`${section.key}${page}`)) {
        loads.push(this.#load(list, section, page));
      }
    }
    await Promise.all(loads);
  });

  async #load(list: ChangeList, { key, request }: Section, page: number): Promise<void> {
    const name = `${key}${page}`;
    this.#asked.add(name);
    try {
      const args = { list: list.id, diff: request, from: page * PAGE, count: PAGE };
      const rows = await call('diff_rows', args);
      if (list !== this.list) return;
      this.#pages.delete(name);
      this.#pages.set(name, rows);
      const [oldest] = this.#pages.keys();
      if (oldest && this.#pages.size > KEPT_PAGES) {
        this.#pages.delete(oldest);
        this.#asked.delete(oldest);
      }
    } catch (failure) {
      if (list === this.list) this.failure = messageOf(failure);
    }
  }

  #part(file: ChangedFile): Part {
    const options = { sideBySide: sideBySide.value, ignoreWhitespace: ignoreWhitespace.value };
    const request = { path: file.path, options, expanded: this.#expanded.get(file.path) ?? [] };
    return { file, request, key: JSON.stringify(request) };
  }

  #isOpen(file: ChangedFile, { files }: ChangeList): boolean {
    const atFirst = !file.startsCollapsed && files.length <= OPEN_FILES;
    return hasDiff(file) && (this.#opened.get(file.path) ?? atFirst);
  }
}
