// One scope's changes as the pane shows them: which files, open or not, and what is known of each.

/* eslint-disable svelte/prefer-svelte-reactivity -- what is shown is replaced whole */

import { SvelteSet } from 'svelte/reactivity';
import type {
  ChangedFile,
  ChangeList,
  ChangeScope,
  ChangingTurn,
  DiffHunk,
  DiffShape,
  UndoTarget,
} from '../../contract';
import { attempt } from '../../core/attempt';
import { call, messageOf } from '../../core/bridge';
import { coalesced } from '../../core/coalesced';
import { hostOf } from '../../core/hosts/hosts.svelte';
import { onReconnection } from '../../core/reconnection';
import { hasDiff, isImage } from '../diff/words';
import { layOut, matching, sectionAt, showsLine, type Part, type Section } from './layout';
import { ignoreWhitespace, sideBySide } from './options';
import { Origins } from './origins.svelte';
import { Pages } from './pages.svelte';

/** In a longer list every file starts collapsed, since laying it out means comparing them all. */
const OPEN_FILES = 3000;
const TITLE_LENGTH = 48;

export class Review {
  list = $state.raw<ChangeList>();
  /** The files that pass the filter. */
  sections = $state.raw<Section[]>([]);
  failure = $state<string>();
  /** The session's latest turns that changed anything. */
  turns = $state.raw<ChangingTurn[]>([]);
  /** The file that is being read. */
  current = $state<string>();
  readonly viewed = new SvelteSet<string>();
  readonly pages = new Pages();
  /** Absent where all the hunks have one origin. */
  readonly origins?: Origins;
  /** What differs from a commit is discarded, whoever wrote it. */
  readonly verb: 'Undo' | 'Discard';

  readonly session: number;
  readonly #scope: ChangeScope;
  readonly #layout?: { isSplit: boolean };
  #filter = $state('');
  /** For each file, where each undone hunk begins on the old side. */
  #undone = $state.raw(new Map<string, 'whole' | Set<number>>());
  /** The marks since the list was last asked for, which it may not have yet. */
  readonly #marks = new Map<string, boolean>();
  #marksSaved = Promise.resolve(true);
  #isStale = true;
  #shapes = new Map<string, DiffShape>();
  readonly #opened = new Map<string, boolean>();
  readonly #expanded = new Map<string, [number, number][]>();
  #inView = { from: 0, to: 0 };

  /** A view that has a `layout` of its own shows nothing but the diffs. */
  constructor(session: number, scope: ChangeScope, layout?: { isSplit: boolean }) {
    this.#layout = layout;
    this.session = session;
    this.#scope = scope;
    this.verb = scope.type === 'uncommitted' || scope.type === 'branch' ? 'Discard' : 'Undo';
    const spansTurns = scope.type === 'session' || this.verb === 'Discard';
    if (spansTurns && !layout) this.origins = new Origins();
  }

  /** Such a view is watched as it grows, so at its top it stays there when a file comes first. */
  get holdsTop(): boolean {
    return this.#layout !== undefined;
  }

  /** Whether old and new lines are side by side. */
  get isSplit(): boolean {
    return this.#layout?.isSplit ?? sideBySide.value;
  }

  /** Lays the files out again, after a change to how they are shown. */
  readonly arrange = coalesced(async () => {
    try {
      const isStale = this.#isStale || this.failure !== undefined;
      this.#isStale = false;
      const list = !isStale && this.list ? this.list : await this.#open();
      const shapes = list === this.list ? this.#shapes : new Map<string, DiffShape>();
      const parts = matching(list.files, this.#filter).map((file) => this.#part(file, list));
      const open = parts.filter(({ file, isOpen }) => isOpen && hasDiff(file));
      const missing = open.filter(({ key }) => !shapes.has(key));
      const diffs = missing.map(({ request }) => request);
      const found = diffs.length ? await call('diff_shapes', { list: list.id, diffs }) : [];
      missing.forEach(({ key }, index) => found[index] && shapes.set(key, found[index]));
      for (const part of open) part.shape = shapes.get(part.key);

      const isNew = list !== this.list;
      [this.list, this.#shapes, this.failure] = [list, shapes, undefined];
      this.sections = layOut(parts);
      if (isNew) [this.pages, this.origins].forEach((fetched) => fetched?.askAgain());
      this.#fetch();
      if (isNew) this.findUndone();
    } catch (failure) {
      this.failure = messageOf(failure);
    }
  });

  /** Compares again. */
  refresh(): Promise<void> {
    this.#isStale = true;
    return this.arrange();
  }

  /** A host's engine may have ended while it was away, and the list with it. */
  refreshOnReconnection(): () => void {
    return onReconnection(() => hostOf(this.session) && this.refresh());
  }

  get filter(): string {
    return this.#filter;
  }

  set filter(filter: string) {
    if (filter === this.#filter) return;
    this.#filter = filter;
    this.arrange();
  }

  setOpen(files: ChangedFile[], open: boolean): Promise<void> {
    for (const { path } of files) this.#opened.set(path, open);
    return this.arrange();
  }

  /** A viewed file folds, until it changes again. */
  async setViewed({ path }: ChangedFile, viewed: boolean): Promise<void> {
    if (!this.list) return;
    const args = { list: this.list.id, path, viewed };
    const saved = (this.#marksSaved = this.#marksSaved.then(() => attempt('set_viewed', args)));
    this.#marks.set(path, viewed);
    this.viewed[viewed ? 'add' : 'delete'](path);
    this.#opened.delete(path);
    await this.arrange();
    if (!(await saved)) await this.refresh();
  }

  expand({ path }: ChangedFile, start: number, end: number): void {
    this.#expanded.set(path, [...(this.#expanded.get(path) ?? []), [start, end]]);
    this.arrange();
  }

  /** Brings lines of the new text out of a gap, if the last of them is in one. */
  uncover({ file, shape }: Section, first: number, last: number): void {
    const expanded = this.#expanded.get(file.path) ?? [];
    if (!shape?.hunks.length || showsLine(shape.hunks, expanded, last)) return;
    this.expand(file, Math.max(0, first - 3), last + 2);
  }

  /** A turn's diff stays as it was, so what has been taken back since is looked up apart. */
  readonly findUndone = coalesced(async () => {
    const list = this.list;
    try {
      const args = list?.turn && { list: list.id, ignore_whitespace: ignoreWhitespace.value };
      const files = args ? await call('undone_changes', args) : [];
      const starts = (hunks: DiffHunk[]) => new Set(hunks.map((hunk) => hunk.oldStart));
      this.#undone = new Map(files.map((it) => [it.path, it.whole ? 'whole' : starts(it.hunks)]));
    } catch (failure) {
      if (list === this.list) this.failure = messageOf(failure);
    }
  });

  /** Whether the whole file is undone, or this hunk of it. */
  isUndone({ path }: ChangedFile, hunk?: DiffHunk): boolean {
    const undone = this.#undone.get(path);
    return undone === 'whole' || (!!hunk && !!undone?.has(hunk.oldStart));
  }

  /** What takes a file or a hunk back, or brings it back if it is undone, and the word for that. */
  reversal(file: ChangedFile, hunk?: DiffHunk): { target: UndoTarget; verb: string } | undefined {
    if (!this.list || this.list.patchesOnly || file.notRestorable) return undefined;
    if (this.#scope.type === 'against') return undefined;
    const [list, redo] = [this.list.id, this.isUndone(file, hunk)];
    const target = { type: 'listed', list, path: file.path, hunk: hunk ?? null, redo } as const;
    return { target, verb: redo ? 'Redo' : this.verb };
  }

  /** The start of the message of the turn that `block` closes. */
  titleOf(block: number): string {
    const text = this.turns.find((turn) => turn.block === block)?.title?.replaceAll('`', '');
    if (!text) return 'An earlier turn';
    return `“${text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH)}…` : text}”`;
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
      if (!section?.shape) continue;
      loads.push(this.pages.load(list.id, section, index));
      this.origins?.load(list.id, section);
    }
    await Promise.all(loads).catch((failure) => {
      if (list === this.list) this.failure = messageOf(failure);
    });
  });

  async #open(): Promise<ChangeList> {
    const session = this.session;
    this.#marks.clear();
    await this.#marksSaved;
    const list = await call('open_changes', { session, scope: this.#scope });
    this.turns = await call('changing_turns', { session });
    this.viewed.clear();
    for (const path of list.viewed) this.viewed.add(path);
    for (const [path, viewed] of this.#marks) this.viewed[viewed ? 'add' : 'delete'](path);
    return list;
  }

  #part(file: ChangedFile, { files }: ChangeList): Part {
    const { path, startsCollapsed } = file;
    const options = { sideBySide: this.isSplit, ignoreWhitespace: ignoreWhitespace.value };
    const request = { path, options, expanded: this.#expanded.get(path) ?? [] };
    const atFirst = !startsCollapsed && !this.viewed.has(path) && files.length <= OPEN_FILES;
    const isOpen = (hasDiff(file) || isImage(file)) && (this.#opened.get(path) ?? atFirst);
    return { file, request, key: JSON.stringify(request), isOpen };
  }
}
