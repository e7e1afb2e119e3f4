// The active session's transcript: its rows, and how the user has them on show.

import { createContext } from 'svelte';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Page, Row, ScrollPosition, Spot, TurnStatus, ViewState } from '../../contract';
import { attempt } from '../attempt';
import { call } from '../bridge';
import { sessions } from '../sessions/sessions.svelte';
import { reportFailure } from '../toasts.svelte';
import { onUpdate } from '../updates';
import { foldKey, hides, withoutFolded } from './folds';
import { Rows, type Entry } from './rows.svelte';

const SAVE_PLACE_MS = 300;

export class Transcript {
  readonly session: number;
  readonly rows: Rows;
  /** Whether long turns fold at all. */
  readonly folds: boolean;
  /** The rows that are held, less the steps of closed folds. */
  readonly listed: Entry[];
  /** Where the running turn has got to. */
  status = $state.raw<TurnStatus | null>(null);
  /** The rows of each sub-agent that is on show, by the block that they nest under. */
  readonly nested = new SvelteMap<number, Rows>();
  /** The match that Find is at, for the lists that have to bring it into the page. */
  sought = $state.raw<Spot>();
  /** Counts the changes of place that the view has to be moved for. */
  jumps = $state(0);
  readonly #open: SvelteSet<string>;
  #place: ScrollPosition | null;
  #saving?: ReturnType<typeof setTimeout>;
  #bringing = Promise.resolve(false);

  constructor(session: number, view: ViewState, folds: boolean) {
    this.session = session;
    this.folds = folds;
    this.rows = new Rows(session, null);
    this.#open = new SvelteSet(view.open);
    this.#place = $state.raw(view.place);
    this.listed = $derived(withoutFolded(this.rows.span?.rows ?? [], (row) => this.isFolded(row)));
  }

  /** Where the user is reading. Nothing means that the view follows the end. */
  get place(): ScrollPosition | null {
    return this.#place;
  }

  set place(place: ScrollPosition | null) {
    if (place === this.#place) return;
    this.#place = place;
    clearTimeout(this.#saving);
    const save = () => attempt('set_place', { session: this.session, place });
    this.#saving = setTimeout(save, SAVE_PLACE_MS);
  }

  async goToEnd(): Promise<void> {
    this.place = null;
    if (this.rows.span?.hasNewer) await this.rows.load({ type: 'end' });
  }

  /** Whether a row has a fold, and that is closed. */
  isFolded({ id, fold }: Entry): boolean {
    return !!fold && this.folds && !this.isOpen(foldKey(id));
  }

  /** Whether a row is listed only to stand for its fold. */
  isHidden(entry: Entry): boolean {
    return !!entry.fold && this.isFolded(entry) && hides(entry.fold, entry.id);
  }

  async toggleFold(entry: Entry): Promise<void> {
    const key = foldKey(entry.id);
    if (this.isOpen(key)) {
      this.setOpen(key, false);
      this.#dropFolded();
    } else if (await attempt('set_open', { session: this.session, key, open: true })) {
      await this.rows.load({ type: 'after', id: entry.id });
      this.#open.add(key);
    }
  }

  /** Has a block listed, wherever it is. Says whether a fold had to open for that. */
  bringIn(id: number): Promise<boolean> {
    const bring = async () => {
      if (this.listed.some((entry) => entry.id === id && !this.isHidden(entry))) return false;
      const at = { session: this.session, parent: null, id };
      const first = this.folds ? await call('unfold', { at }).catch(reportFailure) : null;
      const opens = typeof first === 'number' && !this.isOpen(foldKey(first));
      if (opens) this.#open.add(foldKey(first));
      this.place = { block: id, offset: 0 };
      await this.rows.load({ type: 'around', id });
      return opens;
    };
    // One at a time, or the page for an earlier block could replace that for a later one.
    return (this.#bringing = this.#bringing.then(bring));
  }

  receivePage(page: Page): void {
    this.#rowsUnder(page.parent)?.receivePage(page);
  }

  receiveRow(row: Row): void {
    const { id, parent, fold } = row.block;
    const held = fold && this.rows.span?.rows.find((entry) => entry.id === id);
    const ends = this.folds && fold && !held?.fold;
    this.#rowsUnder(parent)?.receiveRow(row);
    if (!ends) return;
    if (this.place !== null || isTextSelected()) this.setOpen(foldKey(id), true);
    else if (held) this.#dropFolded();
    else void this.rows.load({ type: 'end' });
  }

  /** The sought match, if it is in this block. */
  soughtIn(id: number): Spot | undefined {
    return this.sought?.path.at(-1) === id ? this.sought : undefined;
  }

  isOpen(key: string): boolean {
    return this.#open.has(key);
  }

  setOpen(key: string, open: boolean): void {
    if (open === this.isOpen(key)) return;
    if (open) this.#open.add(key);
    else this.#open.delete(key);
    attempt('set_open', { session: this.session, key, open });
  }

  toggle(key: string): void {
    this.setOpen(key, !this.isOpen(key));
  }

  #rowsUnder(parent: number | null): Rows | undefined {
    return parent === null ? this.rows : this.nested.get(parent);
  }

  #dropFolded(): void {
    if (this.rows.span) this.rows.span = { ...this.rows.span, rows: this.listed };
  }
}

function isTextSelected(): boolean {
  const selection = getSelection();
  const log = document.querySelector('[role=log]');
  return !!log && selection?.type === 'Range' && selection.getRangeAt(0).intersectsNode(log);
}

/** Gives a block the transcript that it is in. */
export const [getTranscript, setTranscript] = createContext<Transcript>();

class Shown {
  latest = $state.raw<Transcript>();
  readonly transcript = $derived(
    this.latest?.session === sessions.activeId ? this.latest : undefined,
  );
}

export const shown = new Shown();

/** Resolves once a session's transcript is on show, with its first page. */
export function untilShown(session: number): Promise<Transcript> {
  return new Promise((resolve) => {
    const stop = $effect.root(() => {
      $effect(() => {
        if (shown.transcript?.session !== session || !shown.transcript.rows.span) return;
        resolve(shown.transcript);
        queueMicrotask(stop);
      });
    });
  });
}

function latestOf(session: number): Transcript | undefined {
  return shown.latest?.session === session ? shown.latest : undefined;
}

onUpdate(
  'shown',
  ({ session, view, folds }) => (shown.latest = new Transcript(session, view, folds)),
);
onUpdate('page', ({ session, page }) => latestOf(session)?.receivePage(page));
onUpdate('row', ({ session, row }) => latestOf(session)?.receiveRow(row));
onUpdate('turnStatus', ({ session, status }) => {
  const transcript = latestOf(session);
  if (transcript) transcript.status = status;
});
