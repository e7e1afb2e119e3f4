// What each session has written but not yet sent. The core keeps a copy on disk.

import type { Draft, DraftProblem } from '../../contract';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { painted } from '../../core/painted';
import { reportFailure } from '../../core/toasts.svelte';
import { foldMiddle, unfold } from './folds';
import { Recall } from './recall';

/** A huge draft is saved less often, so that typing in it stays quick. */
const CHARS_PER_MS_OF_REST = 2000;

/** Several drafts as one, in order. */
function merge(drafts: Draft[]): Draft {
  const texts = drafts.map(({ text }) => text).filter(Boolean);
  const images = drafts.flatMap(({ images }) => images);
  return { text: texts.join('\n'), images: images.filter((it, at) => images.indexOf(it) === at) };
}

function rewritten<T extends { text: string }>(message: T, rewrite: (text: string) => string): T {
  return { ...message, text: rewrite(message.text) };
}

export class OpenDraft {
  #draft = $state.raw<Draft>({ text: '', images: [] });
  /** Why the last attempt sent nothing. */
  problems = $state.raw<DraftProblem[]>([]);
  /** The text is a `!command`. Only typing its `!` makes it one, so this is never stored. */
  isCommand = $state(false);
  /** While images are on their way into it. Says whether all have arrived. */
  attaching: Promise<boolean> | undefined;
  /** Resolves once it has what was saved. */
  readonly loaded: Promise<unknown>;
  /** Out of the composer, but not yet safe with the core. */
  #leaving: Draft[] = [];
  #recall: Recall;
  #saving: Promise<unknown>;
  #isSaveDue = false;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(readonly session: number) {
    this.#recall = new Recall(async (before) => {
      const found = await call('message_before', { session, before });
      return found && rewritten(found, foldMiddle);
    });
    this.loaded = this.#saving = call('draft', { session }).then(
      (saved) => (this.#draft = merge([rewritten(saved, foldMiddle), this.#draft])),
      reportFailure,
    );
  }

  get text(): string {
    return this.#draft.text;
  }

  set text(text: string) {
    this.#set({ ...this.#draft, text });
  }

  get images(): string[] {
    return this.#draft.images;
  }

  set images(images: string[]) {
    this.#set(merge([{ ...this.#draft, images }]));
  }

  get isEmpty(): boolean {
    return !/\S/.test(this.text) && this.images.length === 0;
  }

  /** Puts a message back, ahead of anything typed since. */
  restore(draft: Draft): void {
    this.isCommand = false;
    this.#set(merge([rewritten(draft, foldMiddle), this.#draft]));
  }

  /** Shows the message before or after the one on show. The last of all is the unsent one. */
  recall(direction: 'older' | 'newer'): Promise<void> {
    return this.#recall.step(direction, this);
  }

  /** Empties the composer, and hands what it held to `deliver`. A refusal brings it back. */
  send(deliver: (draft: Draft) => Promise<DraftProblem[]>): void {
    const [draft, wasCommand] = [this.#draft, this.isCommand];
    this.isCommand = false;
    this.#leaving.push(draft);
    this.#set({ text: this.#recall.end(), images: [] });
    this.#sending = this.#sending.then(async () => {
      const problems = await deliver(rewritten(draft, unfold)).catch(reportFailure);
      this.#leaving.shift();
      if (problems?.length === 0) return this.#save();
      this.#set(merge([draft, this.#draft]));
      this.problems = problems ?? [];
      this.isCommand = wasCommand && this.text === draft.text;
    });
  }

  /** Once its messages have gone, moves what is left to another draft, and is empty on disk. */
  async handOver(next: OpenDraft): Promise<void> {
    await this.#sending;
    next.restore(this.#draft);
    next.problems = this.problems;
    this.#set({ text: '', images: [] });
    await this.#saving;
  }

  #set(draft: Draft): void {
    this.#draft = draft;
    this.isCommand &&= draft.text.startsWith('!') && draft.images.length === 0;
    // A problem stays marked for as long as its words are there.
    if (this.problems.length) this.problems = this.problems.filter((it) => concerns(it, draft));
    this.#save();
  }

  #save(): void {
    if (this.#isSaveDue) return;
    this.#isSaveDue = true;
    this.#saving = this.#saving.then(async () => {
      await painted();
      this.#isSaveDue = false;
      const own = this.#recall.ownWords(this.text).map((text) => ({ text, images: this.images }));
      const draft = rewritten(merge([...this.#leaving, ...own]), unfold);
      await attempt('save_draft', { session: this.session, draft });
      await new Promise((rested) => setTimeout(rested, draft.text.length / CHARS_PER_MS_OF_REST));
    });
  }
}

function concerns(problem: DraftProblem, { text }: Draft): boolean {
  return /^[@[]/.test(problem.text) && text.includes(problem.text);
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity
const drafts = new Map<number, OpenDraft>();

/** A session's draft, which loads on first need. */
export function draftOf(session: number): OpenDraft {
  const draft = drafts.get(session) ?? new OpenDraft(session);
  drafts.set(session, draft);
  return draft;
}
