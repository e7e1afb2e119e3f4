import type { PreviewLine, PreviewLines, PreviewPath } from '../../contract';
import { call, messageOf } from '../../core/bridge';

/** Lines are fetched in steps of this many, with a step to spare on each side. */
const STEP = 50;

interface Wanted {
  first: number;
  count: number;
  query: string;
  version: string;
}

/** The lines of a file that are in view. They come from one answer, so two versions never mix. */
export class VisibleLines {
  failure = $state<string>();
  #screen: PreviewLines;
  readonly #file: { session: number; path: PreviewPath };
  #wanted?: Wanted;
  #isFetching = false;

  constructor(session: number, path: PreviewPath, screen: PreviewLines) {
    this.#file = { session, path };
    this.#screen = $state.raw(screen);
  }

  get count(): number {
    return this.#screen.lineCount;
  }

  at(number: number): PreviewLine | undefined {
    const { lines } = this.#screen;
    return lines[number - (lines[0]?.number ?? 1)];
  }

  /** Fetches the rows from `from` to `to`, counted from 0, with what matches `query` marked. */
  want(from: number, to: number, query: string, version: string): void {
    const start = Math.max(0, Math.floor(from / STEP) - 1) * STEP;
    const count = (Math.ceil(to / STEP) + 1) * STEP - start;
    const wanted = { first: start + 1, count, query, version };
    if (JSON.stringify(wanted) === JSON.stringify(this.#wanted)) return;
    this.#wanted = wanted;
    if (!this.#isFetching) this.#fetch();
  }

  stop(): void {
    this.#wanted = undefined;
  }

  /** One call at a time, so that fast scrolling skips what it has passed. */
  async #fetch(): Promise<void> {
    this.#isFetching = true;
    for (let done: Wanted | undefined; this.#wanted && this.#wanted !== done;) {
      const wanted = this.#wanted;
      const { first, count, query } = wanted;
      try {
        const screen = await call('preview_lines', { ...this.#file, first, count, query });
        [this.#screen, this.failure] = [screen, undefined];
        if (!screen.isProvisional) done = wanted;
      } catch (failure) {
        [this.failure, done] = [messageOf(failure), wanted];
      }
    }
    this.#isFetching = false;
  }
}
