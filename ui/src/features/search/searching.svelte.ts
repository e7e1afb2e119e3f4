// A search of every host. Each one's results show as they come, so none holds up another.

import type { Host, SearchFilter, SearchResults } from '../../contract';
import { callOn } from '../../core/bridge';
import { hosts } from '../../core/hosts/hosts.svelte';
import { hostIdOf, LOCAL } from '../../core/hosts/ids';
import { Answer } from './answer.svelte';

type Question = { text: string; filter: SearchFilter; limit: number };

/** The longest that a key waits for a remote host's results. */
const PATIENCE_MS = 1000;

export class Searching {
  readonly #answers: { host?: Host; answer: Answer<Question, SearchResults> }[];
  readonly #question: () => Question | undefined;

  constructor(question: () => Question | undefined) {
    this.#question = question;
    this.#answers = [undefined, ...hosts.all].map((host) => {
      const id = host?.id ?? LOCAL;
      const isReachable = $derived(hosts.reachable.includes(id));
      const answer = new Answer<Question, SearchResults>(
        () => (isReachable && this.#spans(id) ? question() : undefined),
        (asked) => callOn(id, 'search_sessions', asked),
      );
      return { host, answer };
    });
  }

  /** This machine's first, so that later ones never move the selection. */
  get results(): SearchResults | undefined {
    const all = this.#answers.flatMap(({ answer }) => answer.latest?.value ?? []);
    const groups = all.flatMap((it) => it.groups);
    if (groups.length === 0 && this.#isAwaited) return undefined;
    if (all.length === 0 && this.unasked.length === 0) return undefined;
    const indexing = all.find((it) => it.indexing)?.indexing ?? null;
    return { groups, more: all.some((it) => it.more), indexing };
  }

  /** That of this machine. */
  get failure(): string | undefined {
    return this.#answers[0]?.answer.latest?.failure;
  }

  get unasked(): Host[] {
    return this.#answers.flatMap(({ host, answer }) => {
      if (!host || !this.#spans(host.id)) return [];
      return !hosts.reachable.includes(host.id) || answer.latest?.failure ? host : [];
    });
  }

  /** Resolves once the results are those of the present question, for a key close behind it. */
  async settled(): Promise<void> {
    const [local, ...remote] = this.#answers.map(({ answer }) => answer.settled());
    await local;
    if (this.#answers[0]?.answer.latest?.value?.groups.length) return;
    await Promise.race([Promise.all(remote), new Promise((late) => setTimeout(late, PATIENCE_MS))]);
  }

  get #isAwaited(): boolean {
    return this.#answers.some(({ host, answer }) => {
      const id = host?.id ?? LOCAL;
      return !answer.latest && this.#spans(id) && hosts.reachable.includes(id);
    });
  }

  #spans(host: number): boolean {
    const filter = this.#question()?.filter;
    const within = filter?.session ?? filter?.workspace ?? null;
    return !!filter && (within === null || hostIdOf(within) === host);
  }
}
