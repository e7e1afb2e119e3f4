// A session's next commit. It outlives the view, so closing that loses nothing and stops nothing.

import type {
  Cancellable,
  CommitFile,
  CommitPlace,
  CommitView,
  Failure,
  LastCommit,
} from '../../contract';
import { attempt } from '../../core/attempt';
import { call, messageOf } from '../../core/bridge';
import { toast } from '../../core/toasts.svelte';
import { reports } from './reports';
import { Selection } from './selection.svelte';

export class CommitDraft {
  readonly session: number;
  readonly selection = new Selection();
  readonly committing: Cancellable;

  view = $state.raw<CommitView>();
  /** Why there is no view. */
  unreadable = $state<string>();
  isReading = $state(false);
  amend = $state(false);
  /** What runs, with what calls it off. */
  work = $state.raw<{ doing: string; cancels?: Cancellable }>();
  failure = $state<string>();
  /** Git or a hook refused, and its output says why. */
  isTurnedDown = $state(false);
  /** What the user had written before Codex wrote a message. */
  replaced = $state<string>();

  readonly #key: string;
  #written: string | null;
  #offered: string | null = null;
  #reads = 0;
  /** The commit that Amend was chosen for. */
  #amended: string | undefined;

  constructor(session: number) {
    this.session = session;
    this.committing = { type: 'commit', session };
    this.#key = `commit-message-${session}`;
    this.#written = $state(localStorage.getItem(this.#key));
  }

  /** Until the user writes one, it is what git would start with. */
  get message(): string {
    const base = this.view?.base;
    return this.#written ?? (this.amend ? base?.last?.message : base?.preparedMessage) ?? '';
  }

  set message(text: string | null) {
    this.#written = text;
    if (text) localStorage.setItem(this.#key, text);
    else localStorage.removeItem(this.#key);
  }

  setAmend(amend: boolean): void {
    this.amend = amend;
    this.#amended = this.view?.base.last?.id;
    if (!this.#written) this.message = null;
  }

  /** Why there is nothing to commit yet. */
  get lack(): string | undefined {
    const concludes = this.view?.base.underway && this.view.base.underway !== 'rebase';
    if (!this.selection.choices.length && !this.amend && !concludes) return 'Nothing is selected';
    return this.message.trim() ? undefined : 'The message is empty';
  }

  /** Reads the disk again. With `null`, it looks for where the session's work is. */
  async read(
    place: CommitPlace | null = this.view?.place ?? null,
    take: (files: CommitFile[]) => unknown = (files) => (this.selection.files = files),
  ): Promise<void> {
    const turn = ++this.#reads;
    this.isReading = true;
    let view, unreadable;
    try {
      view = await call('open_commit', { session: this.session, place });
    } catch (failure) {
      unreadable = messageOf(failure);
    }
    if (turn !== this.#reads) return;
    [this.view, this.unreadable, this.isReading] = [view, unreadable, false];
    take(view?.files ?? []);
    const isSameCommit = view?.base.last && view.base.last.id === this.#amended;
    if (!isSameCommit || (view?.base.underway ?? 'rebase') !== 'rebase') this.amend = false;
  }

  async moveTo(place: CommitPlace): Promise<void> {
    [this.amend, this.failure, this.isTurnedDown] = [false, undefined, false];
    this.selection.reset();
    await this.read(place);
  }

  /** Lets the engine forget the view, which holds the text of every changed file. */
  release(): void {
    if (this.work || !this.view) return;
    attempt('close_commit', { view: this.view.id });
    [this.view, this.selection.files] = [undefined, []];
  }

  writeMessage(): Promise<unknown> {
    return this.#run('Writing…', { type: 'commitMessage', session: this.session }, async (view) => {
      const args = { view: view.id, choices: this.selection.choices, amend: this.amend };
      this.#offer(await call('write_commit_message', args));
    });
  }

  /** Says whether the view has done its job. */
  async commit(): Promise<boolean> {
    const { session, view, message, amend } = this;
    if (!view || this.work || this.isReading || this.lack) return false;
    const { place, base } = view;
    reports.set(session, { type: 'running' });
    const args = { view: view.id, choices: this.selection.choices, message, amend };
    const outcome = await this.#run('Committing…', this.committing, () => call('commit', args));
    if (outcome?.type !== 'made') {
      this.isTurnedDown = outcome !== undefined;
      if (outcome) this.failure = 'Git did not make the commit. Your message is kept.';
      if (this.failure) reports.set(session, { type: 'failed' });
      else reports.delete(session);
      // A hook may have rewritten files, and a refusal means that something else has.
      await this.read(place, (files) => {
        if (!outcome) return (this.selection.files = files);
        const changed = this.selection.followHook(files).join(', ');
        if (changed) this.failure += ` A hook has changed ${changed}, so check the lines there.`;
      });
      return false;
    }
    [this.message, this.replaced, this.amend] = [null, undefined, false];
    this.selection.reset();
    reports.set(session, {
      type: 'made',
      commit: outcome.commit,
      branch: base.branch,
      place,
      at: Date.now(),
    });
    if (outcome.warning) toast(outcome.warning);
    if (place.submodule === null) return true;
    // What is left to do is to commit the submodule's new place.
    await this.read({ ...place, submodule: null });
    const moved = this.selection.files.find(({ file }) => file.path === place.submodule);
    if (moved) this.selection.setFile(moved, true);
    return false;
  }

  /** Takes the last commit back, if it is `expected`, and offers its changes and message again. */
  async undo(expected?: LastCommit): Promise<void> {
    const isUndone = await this.#run('Undoing…', undefined, async ({ id, base: { last } }) => {
      if (expected && expected.id !== last?.id) {
        throw new Error('That is no longer the last commit, so it was not undone.');
      }
      await call('undo_commit', { view: id });
      this.#offer(last?.message ?? null);
      this.amend = false;
      reports.delete(this.session);
      return true;
    });
    await this.read(undefined, isUndone ? (files) => this.selection.followUndo(files) : undefined);
  }

  async askToFix(): Promise<boolean> {
    const isSent = await attempt('ask_to_fix_commit', { session: this.session });
    if (!isSent) return false;
    [this.failure, this.isTurnedDown] = [undefined, false];
    reports.delete(this.session);
    return true;
  }

  /** Shows a message that the user has not typed, and keeps the one that they have. */
  #offer(message: string | null): void {
    if (this.#written && this.#written !== this.#offered) this.replaced = this.#written;
    this.message = this.#offered = message;
  }

  async #run<T>(
    doing: string,
    cancels: Cancellable | undefined,
    step: (view: CommitView) => Promise<T>,
  ): Promise<T | undefined> {
    if (!this.view || this.work) return;
    [this.work, this.failure, this.isTurnedDown] = [{ doing, cancels }, undefined, false];
    try {
      return await step(this.view);
    } catch (failure) {
      if ((failure as Partial<Failure>).code !== 'CANCELLED') this.failure = messageOf(failure);
    } finally {
      this.work = undefined;
    }
  }
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- each draft is reactive itself
const drafts = new Map<number, CommitDraft>();

export function draftOf(session: number): CommitDraft {
  // In a root of its own, or its derived state would end with the first view that asked for it.
  if (!drafts.has(session)) $effect.root(() => void drafts.set(session, new CommitDraft(session)));
  return drafts.get(session) as CommitDraft;
}
