// What the forge has for a branch. It is asked only while that shows, and ever less often.

import type { ForgeView, PullRequest, PullRequestBase, Session } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { onHost } from '../../core/hosts/ids';
import { checkoutOf, rootOf } from '../../core/sessions/checkouts.svelte';
import { Draft } from './draft.svelte';

const NEW_PAUSE_MS = 3000;
const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = 300_000;

export class Watch {
  /** The last answer. It is out of date while there is a `failure`. */
  view = $state.raw<ForgeView>();
  failure = $state<string>();
  draft = new Draft();
  #pause = FIRST_PAUSE_MS;
  #dueAt = 0;
  #asked = 0;
  #pushed: string | null = null;
  #plan?: () => void;

  get request(): PullRequest | null {
    return this.view?.type === 'known' ? this.view.request : null;
  }

  async refresh(session: number): Promise<void> {
    const turn = ++this.#asked;
    this.#dueAt = Infinity;
    const [view, failure] = await call('pull_request', { session }).then(
      (view) => [view, undefined] as const,
      (failure) => [this.view, messageOf(failure)] as const,
    );
    if (turn !== this.#asked) return;
    const isSame = JSON.stringify(view) === JSON.stringify(this.view);
    this.#pause = isSame ? Math.min(this.#pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    [this.view, this.failure, this.#dueAt] = [view, failure, Date.now() + this.#pause];
    this.#plan?.();
  }

  /** Shows a request that has just been made, whose checks take a moment to appear. */
  created(request: PullRequest, bases: PullRequestBase[]): void {
    this.#asked++;
    this.view = { type: 'known', request: { ...request, checks: [] }, bases };
    [this.draft, this.#pause] = [new Draft(), FIRST_PAUSE_MS];
    this.#dueAt = Date.now() + NEW_PAUSE_MS;
    this.#plan?.();
  }

  /**
   * Keeps it current until the function that it returns is called. `pushed` is the commit that is
   * checked out, if the remote has it. With no open request, it asks again only after a push, or
   * when the user comes back.
   */
  follow(session: number, pushed: string | null): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const plan = () => {
      clearTimeout(timer);
      if (document.hidden || this.#dueAt === Infinity) return;
      const wait = this.#dueAt - Date.now();
      if (wait <= 0 || this.#isOpen()) timer = setTimeout(() => this.refresh(session), wait);
    };
    if (pushed && pushed !== this.#pushed) {
      [this.#pushed, this.#pause, this.#dueAt] = [pushed, FIRST_PAUSE_MS, 0];
    }
    this.#plan = plan;
    timer = setTimeout(plan);
    addEventListener('focus', plan);
    document.addEventListener('visibilitychange', plan);
    return () => {
      this.#plan = undefined;
      clearTimeout(timer);
      removeEventListener('focus', plan);
      document.removeEventListener('visibilitychange', plan);
    };
  }

  #isOpen(): boolean {
    return !!this.request && !['merged', 'closed'].includes(this.request.state);
  }
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity
const watches = new Map<string, Watch>();

/** The sessions of one root share it. */
export function watchOf(session: Session): Watch {
  const key = `${onHost(session.id, rootOf(session))}\n${checkoutOf(session)?.branch}`;
  const watch = watches.get(key) ?? new Watch();
  watches.set(key, watch);
  return watch;
}
