// Walks through sent messages as a shell does: edits are kept along the way.

import type { SentMessage } from '../../contract';
import { reportFailure } from '../../core/toasts.svelte';

type Fetch = (before: number | null) => Promise<SentMessage | null>;

export class Recall {
  /** Newest first. */
  #sent: SentMessage[] = [];
  /** The unsent draft, then each of those as it was left. */
  #texts: string[] = [];
  #depth = 0;
  #steps: Promise<void> = Promise.resolve();

  constructor(private readonly fetch: Fetch) {}

  /** Steps are taken in order, however slow the core is. */
  step(direction: 'older' | 'newer', field: { text: string }): Promise<void> {
    const step = async () => {
      if (direction === 'older' && this.#depth === this.#sent.length) {
        const found = await this.fetch(this.#sent.at(-1)?.block ?? null);
        if (found) this.#sent.push(found);
      }
      const depth = this.#depth + (direction === 'older' ? 1 : -1);
      if (depth < 0 || depth > this.#sent.length) return;
      this.#texts[this.#depth] = field.text;
      const text = this.#texts[depth] ?? this.#sent[depth - 1]?.text ?? '';
      this.#depth = depth;
      // More may be sent before the next walk.
      if (depth === 0) this.end();
      field.text = text;
    };
    return (this.#steps = this.#steps.then(step).catch(reportFailure));
  }

  /** Of the text on show and the draft behind it, those that exist nowhere else. */
  ownWords(shown: string): string[] {
    if (this.#depth === 0) return [shown];
    const isEdited = shown !== this.#sent[this.#depth - 1]?.text;
    return [this.#texts[0] ?? '', isEdited ? shown : ''];
  }

  /** Ends the walk, and gives the draft that it had put aside. */
  end(): string {
    const unsent = this.#depth === 0 ? '' : (this.#texts[0] ?? '');
    [this.#sent, this.#texts, this.#depth] = [[], [], 0];
    return unsent;
  }
}
