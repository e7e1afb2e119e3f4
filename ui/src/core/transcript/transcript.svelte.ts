// The active session's transcript: its rows, and how the user has them on show.

import { createContext } from 'svelte';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { ScrollPosition, Spot, ViewState } from '../../contract';
import { attempt } from '../attempt';
import { sessions } from '../sessions/sessions.svelte';
import { onUpdate } from '../updates';
import { Rows } from './rows.svelte';

const SAVE_PLACE_MS = 300;

export class Transcript {
  readonly session: number;
  readonly rows: Rows;
  /** The rows of each sub-agent that is on show, by the block that they nest under. */
  readonly nested = new SvelteMap<number, Rows>();
  /** The match that Find is at, for the lists that have to bring it into the page. */
  sought = $state.raw<Spot>();
  readonly #open: SvelteSet<string>;
  #place: ScrollPosition | null;
  #saving?: ReturnType<typeof setTimeout>;

  constructor(session: number, view: ViewState) {
    this.session = session;
    this.rows = new Rows(session, null);
    this.#open = new SvelteSet(view.open);
    this.#place = $state.raw(view.place);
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

  /** Makes a block one of the rows. */
  async bringIn(id: number): Promise<void> {
    if (this.rows.span?.rows.some((entry) => entry.id === id)) return;
    this.place = { block: id, offset: 0 };
    await this.rows.load({ type: 'around', id });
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

function rowsOf(session: number, parent: number | null): Rows | undefined {
  if (shown.latest?.session !== session) return undefined;
  return parent === null ? shown.latest.rows : shown.latest.nested.get(parent);
}

onUpdate('shown', ({ session, view }) => (shown.latest = new Transcript(session, view)));
onUpdate('page', ({ session, page }) => rowsOf(session, page.parent)?.receivePage(page));
onUpdate('row', ({ session, row }) => rowsOf(session, row.block.parent)?.receiveRow(row));
