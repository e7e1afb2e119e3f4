import type { Indexing } from '../../contract';
import { messageOf } from '../../core/bridge';

const TYPING_MS = 60;
const INDEXING_MS = 300;

/**
 * The answer to a question that changes as the user types. One is on its way at a time, and it is
 * asked again for as long as the index is behind.
 */
export class Answer<Question, Value extends { indexing: Indexing | null }> {
  /** The last one, which stays while the next is on its way. */
  latest = $state.raw<{ question: Question; value?: Value; failure?: string }>();

  readonly #ask: (question: Question) => Promise<Value>;
  #question?: Question;
  #timer?: ReturnType<typeof setTimeout>;
  #asking: Promise<void> = Promise.resolve();

  /** `question` gives nothing while there is nothing to ask. */
  constructor(question: () => Question | undefined, ask: (question: Question) => Promise<Value>) {
    this.#ask = ask;
    $effect(() => {
      this.#question = question();
      if (this.#question === undefined) this.latest = undefined;
      this.refresh(TYPING_MS);
      return () => {
        clearTimeout(this.#timer);
        this.#question = this.#timer = undefined;
      };
    });
  }

  /** Asks again within `ms`. */
  refresh(ms: number): void {
    this.#timer ??= setTimeout(() => this.#send(), ms);
  }

  /** Resolves once `latest` answers the present question, for a key that came close behind it. */
  async settled(): Promise<void> {
    if (this.latest?.question !== this.#question) await this.#send();
  }

  #send(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const question = this.#question;
    return (this.#asking = this.#asking.then(async () => {
      if (question === undefined || question !== this.#question) return;
      const answer = await this.#ask(question).then(
        (value) => ({ question, value }),
        (failure) => ({ question, value: undefined, failure: messageOf(failure) }),
      );
      if (question !== this.#question) return;
      this.latest = answer;
      if (answer.value?.indexing) this.refresh(INDEXING_MS);
    }));
  }
}
