import type { PullRequestBase, PullRequestText } from '../../contract';
import { call, messageOf } from '../../core/bridge';

/** The text of a request that is yet to be made. It outlives its dialog. */
export class Draft {
  title = $state('');
  body = $state('');
  isWriting = $state(false);
  failure = $state<string>();
  /** What the user had written before Codex wrote over it. */
  replaced = $state.raw<PullRequestText>();
  #drafted: PullRequestText = { title: '', body: '' };

  /** Has Codex write it. A field that the user edits meanwhile stays theirs. */
  async write(session: number, base: PullRequestBase): Promise<void> {
    const { title, body } = this;
    [this.isWriting, this.failure] = [true, undefined];
    try {
      const text = await call('draft_pull_request', { session, base });
      const wasEdited = title !== this.#drafted.title || body !== this.#drafted.body;
      if (wasEdited) this.replaced = { title, body };
      this.#drafted = text;
      if (this.title === title) this.title = text.title;
      if (this.body === body) this.body = text.body;
    } catch (failure) {
      if ((failure as { code?: string }).code !== 'CANCELLED') this.failure = messageOf(failure);
    }
    this.isWriting = false;
  }

  restore(): void {
    Object.assign(this, this.replaced, { replaced: undefined });
  }
}
