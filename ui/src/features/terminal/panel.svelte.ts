// The window's copy of the terminals, and which of them each session shows.

import type { Terminal, TerminalSize } from '../../contract';
import { focusComposer } from '../../core/focus';
import { Remembered } from '../../core/remembered.svelte';
import { sessions } from '../../core/sessions/sessions.svelte';
import { onUpdate } from '../../core/updates';
import { settings } from '../settings/settings.svelte';
import { stopHoldingKeys } from './held-keys';

type View = { isOpen: boolean; chosen?: number };

/** Like the terminals, what is kept under this key outlasts a reload and not a launch. */
const VIEWS = 'terminal-views';

class Panel {
  all = $state.raw<Terminal[]>([]);
  /** The terminal that takes the focus as soon as it shows. */
  focusing = $state<number>();
  /** The text that is selected in the current one. */
  selection = $state('');
  readonly height = new Remembered<number>('terminal-height', 280);
  /** It slows output down, and a page cannot tell whether anybody needs it. */
  readonly speaks = new Remembered<boolean>('terminal-screen-reader', false);
  #views = $state.raw<Record<number, View>>(JSON.parse(sessionStorage.getItem(VIEWS) ?? '{}'));

  readonly #view = $derived(this.#views[sessions.activeId ?? 0]);
  /** The active session's. */
  readonly own = $derived(this.all.filter((it) => it.session === sessions.activeId));
  readonly current = $derived(
    this.own.find((it) => it.id === this.#view?.chosen) ?? this.own.at(-1),
  );
  readonly isOpen = $derived(!!this.current && !!this.#view?.isOpen);

  get hasFocus(): boolean {
    return !!document.activeElement?.closest('[aria-label=Terminal]');
  }

  /** Near enough for a program to start with, before anything can be measured. */
  get likelySize(): TerminalSize {
    const width = document.querySelector('main')?.clientWidth ?? innerWidth;
    const columns = Math.floor((width - 30) / (0.41 * settings.codeRow));
    return { columns, rows: Math.floor(this.height.value / settings.codeRow) };
  }

  show(session: number, chosen: number): void {
    this.#set(session, { isOpen: true, chosen });
  }

  enter(session: number, chosen: number): void {
    this.show(session, chosen);
    this.focusing = chosen;
  }

  hide(): void {
    if (this.current) this.#set(this.current.session, { isOpen: false, chosen: this.current.id });
    this.leave();
  }

  leave(): void {
    this.focusing = undefined;
    stopHoldingKeys();
    focusComposer();
  }

  #set(session: number, view: View): void {
    this.#views = { ...this.#views, [session]: view };
    sessionStorage.setItem(VIEWS, JSON.stringify(this.#views));
  }
}

export const panel = new Panel();

onUpdate('terminals', ({ terminals }) => {
  const focused = panel.hasFocus ? panel.current?.id : undefined;
  panel.all = terminals;
  if (focused === undefined || focused === panel.current?.id) return;
  if (panel.current) panel.focusing = panel.current.id;
  else panel.leave();
});
