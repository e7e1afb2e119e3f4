// The list of ways to finish the word before the caret.

import type { CaretToken, Session } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { insertInComposer } from './insert';
import type { Option } from '../../kit/options';
import { optionsOf } from './suggestions';

/** Spares the core the keys that cannot lead to a suggestion. It has the last word. */
const MAY_HAVE_TOKEN = /(?:^|\s)(?:[/@$]\S*|@(?:file:)?"[^\n]*)$/;
const TOKEN_CHARS = 1000;
/** How long a key that accepts waits for a list that is on its way. */
const PATIENCE_MS = 1000;

export class Suggester {
  options = $state.raw<Option[]>([]);
  index = $state(0);
  note = $state<string | null>(null);
  #token?: CaretToken;
  /** The one question whose answer is wanted. */
  #asking?: Promise<void>;

  readonly isOpen = $derived(this.options.length > 0 || this.note !== null);

  get isAsking(): boolean {
    return this.#asking !== undefined;
  }

  /** What Tab accepts. */
  get choice(): Option | undefined {
    return this.options[this.index];
  }

  /** Whether the choice is a command that is typed in full already. */
  get isTypedOut(): boolean {
    return this.#token?.trigger === 'command' && this.choice?.text === this.#token.text;
  }

  /** Follows a change to the text before the caret. */
  update(session: Session, before: string): void {
    if (!MAY_HAVE_TOKEN.test(before.slice(-TOKEN_CHARS))) return this.close();
    const asking: Promise<void> = call('suggest', { session: session.id, before }).then(
      (found) => {
        if (this.#asking !== asking) return;
        this.close();
        if (!found) return;
        this.#token = found.token;
        this.note = found.warning;
        this.options = optionsOf(found, session);
        const exact = this.options.findIndex(({ text }) => text === found.token.text);
        this.index = Math.max(0, exact);
      },
      (failure) => {
        if (this.#asking !== asking) return;
        this.close();
        this.note = messageOf(failure);
      },
    );
    this.#asking = asking;
  }

  /** Resolves once the list is that of the present text, or else closed. */
  async settle(): Promise<void> {
    await Promise.race([this.#asking, new Promise((late) => setTimeout(late, PATIENCE_MS))]);
    if (this.#asking) this.close();
  }

  accept({ text }: Option): void {
    const replaced = this.#token?.text.length;
    this.close();
    // A folder's path is typed on.
    insertInComposer(text.endsWith('/') ? text : `${text} `, replaced);
  }

  close(): void {
    this.#asking = this.#token = undefined;
    if (this.isOpen) [this.options, this.note] = [[], null];
  }
}
