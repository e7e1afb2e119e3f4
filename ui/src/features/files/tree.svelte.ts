// One session's tree. A folder is listed when it opens, and again when the disk says so.

/* eslint-disable svelte/prefer-svelte-reactivity -- these are replaced whole, or never shown */

import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { ChangedFileKind, DiskChanges, Failure, FolderEntry } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { coalesced, SNAPSHOT_REST_MS } from '../../core/coalesced';
import { Remembered } from '../../core/remembered.svelte';
import { toast } from '../../core/toasts.svelte';
import { fileRows, foldersAbove } from './rows';

export const showIgnored = new Remembered<boolean>('files-ignored', false);

/** Each session's open folders, which outlive the pane. */
const openFolders = new Map<number, SvelteSet<string>>();

export class Tree {
  readonly session: number;
  readonly expanded: SvelteSet<string>;
  failure = $state<string>();
  /** What has changed since the session began. A folder is modified if anything in it changed. */
  marks = $state.raw<ReadonlyMap<string, ChangedFileKind>>(new Map());
  readonly #listings = new SvelteMap<string, FolderEntry[]>();
  readonly #stale = new Set<string>();

  readonly isLoaded = $derived(this.#listings.has(''));
  readonly rows = $derived.by(() => fileRows(this.#listings, this.expanded));

  constructor(session: number) {
    this.session = session;
    this.expanded = openFolders.get(session) ?? new SvelteSet();
    openFolders.set(session, this.expanded);
  }

  /** Without `changes`, anything may have changed. */
  refresh(changes?: DiskChanges): void {
    const isTouched = (folder: string) =>
      !changes ||
      changes.folders.includes(folder) ||
      changes.paths.some((path) => `${folder}/`.startsWith(`${path}/`));
    this.#list(['', ...this.expanded].filter(isTouched));
    this.mark();
  }

  toggle(folder: string): void {
    if (this.expanded.delete(folder)) return;
    this.expanded.add(folder);
    this.#list([folder]);
  }

  /** Opens the folders that lead to a path. */
  reveal(path: string): void {
    const closed = foldersAbove(path).filter((folder) => !this.expanded.has(folder));
    closed.forEach((folder) => this.toggle(folder));
  }

  readonly mark = coalesced(async () => {
    const files = call('changed_files', { session: this.session, scope: { type: 'session' } });
    const marks = new Map<string, ChangedFileKind>();
    // The Changes pane says why there is no list; the tree works without one.
    for (const { path, kind } of await files.catch(() => [])) {
      for (const folder of foldersAbove(path)) marks.set(folder, 'modified');
      marks.set(path, kind);
    }
    this.marks = marks;
  }, SNAPSHOT_REST_MS);

  #list(folders: string[]): void {
    for (const folder of folders) this.#stale.add(folder);
    this.#listStale();
  }

  readonly #listStale = coalesced(() => {
    const folders = [...this.#stale];
    this.#stale.clear();
    return Promise.all(folders.map((folder) => this.#read(folder)));
  });

  async #read(folder: string): Promise<void> {
    const args = { session: this.session, folder, with_ignored: showIgnored.value };
    try {
      this.#listings.set(folder, await call('list_folder', args));
      if (!folder) this.failure = undefined;
    } catch (failure) {
      this.#listings.delete(folder);
      this.expanded.delete(folder);
      if (!folder) this.failure = messageOf(failure);
      // A folder that has just gone is no news.
      else if ((failure as Failure).code !== 'NOT_FOUND') toast(`${folder}: ${messageOf(failure)}`);
    }
  }
}
