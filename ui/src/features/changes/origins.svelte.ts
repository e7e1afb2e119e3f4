// Which turns wrote the hunks of a list, fetched for each file as it comes into view.

/* eslint-disable svelte/prefer-svelte-reactivity -- only the answers are shown */

import { SvelteMap } from 'svelte/reactivity';
import type { HunkOrigins, LineOrigin } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { sidePane } from '../../core/panes/panes.svelte';
import { reportFailure } from '../../core/toasts.svelte';
import { revealBlock } from '../../core/transcript/reveal';
import type { Section } from './layout';

/** Showing hidden lines, or the two sides, leaves a file's hunks as they are. */
const nameOf = ({ request }: Section) => `${request.options.ignoreWhitespace} ${request.path}`;

export class Origins {
  /** For each file, its hunks or why they could not be told. */
  readonly #known = new SvelteMap<string, HunkOrigins[] | string>();
  readonly #asked = new Map<string, number>();

  of(section: Section, hunk: number): (LineOrigin | null)[] | string | undefined {
    const known = this.#known.get(nameOf(section));
    return typeof known === 'string' ? known : known?.[hunk]?.turns;
  }

  askAgain(): void {
    this.#asked.clear();
  }

  async load(list: number, section: Section): Promise<void> {
    const name = nameOf(section);
    if (this.#asked.get(name) === list) return;
    this.#asked.set(name, list);
    const found = await call('hunk_origins', { list, diff: section.request }).catch(messageOf);
    if (this.#asked.get(name) === list) this.#known.set(name, found);
  }
}

/** Shows the message that began a turn. */
export async function goToTurn(session: number, { block: before }: LineOrigin): Promise<void> {
  sidePane.fills = false;
  const message = await call('message_before', { session, before }).catch(reportFailure);
  const block = message?.block ?? before;
  if (block !== null) await revealBlock(session, block);
}
