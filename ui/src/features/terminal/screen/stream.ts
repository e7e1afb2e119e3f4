// Carries a terminal's output to its screen, and the keys back. Each way waits for its calls,
// which keeps the order and sets the pace.

import type { Terminal as Xterm } from '@xterm/xterm';
import type { TerminalOutput } from '../../../contract';
import { attempt } from '../../../core/attempt';
import { call } from '../../../core/bridge';
import { hostIdOf, LOCAL } from '../../../core/hosts/ids';
import { reportFailure } from '../../../core/toasts.svelte';

const WRITE_BYTES = 16_384;
/** xterm.js gives way to a frame only between writes, and a write of short lines is slow. */
const PARSE_CHARS = 8192;
/** So many pieces are asked of another host at once, so that none waits a round trip for its turn. */
const REMOTE_READS = 6;
const CTRL_C = '\x03';
const RESET = '\x1bc';

export class Stream {
  /** False until the replay is over, and once it is closed. */
  isLive = false;
  #isClosed = false;
  #unsent: Uint8Array[] = [];
  #isSending = false;
  #toldSize = '';
  #resizing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly terminal: number,
    private readonly xterm: Xterm,
    private readonly onlive: () => void,
  ) {}

  open(): void {
    const encoder = new TextEncoder();
    this.xterm.onData((text) => {
      // Every answer to a query is an escape sequence. An old one would be typed at the prompt.
      if (!this.isLive && text.length > 1 && text.startsWith('\x1b')) return;
      // It must not wait behind the rest of a long paste.
      if (text === CTRL_C) this.#unsent = this.#unsent.filter((it) => it.length < WRITE_BYTES);
      this.#send(encoder.encode(text));
    });
    this.xterm.onBinary((text) => this.#send(Uint8Array.from(text, (it) => it.charCodeAt(0))));
    this.#read().catch((failure) => this.#isClosed || reportFailure(failure));
  }

  close(): void {
    [this.#isClosed, this.isLive] = [true, false];
  }

  tellSize(): void {
    this.#resizing = this.#resizing.then(() => {
      const size = { columns: this.xterm.cols, rows: this.xterm.rows };
      if (!this.isLive || this.#toldSize === JSON.stringify(size)) return;
      this.#toldSize = JSON.stringify(size);
      return attempt('resize_terminal', { terminal: this.terminal, size });
    });
  }

  async #read(): Promise<void> {
    const reads = hostIdOf(this.terminal) === LOCAL ? 1 : REMOTE_READS;
    const asked: Promise<TerminalOutput>[] = [];
    let from = await this.#replay();
    let parsing: Promise<void> | undefined;
    while (!this.#isClosed) {
      // The next piece is on its way while the last is parsed.
      while (asked.length < reads) {
        const read = call('read_terminal', { terminal: this.terminal, from, ahead: asked.length });
        // One failure ends the loop, and nothing then waits for the others.
        read.catch(() => undefined);
        asked.push(read);
      }
      const output = await asked.shift();
      await parsing;
      if (!output || output.type === 'ended' || this.#isClosed) return;
      if (output.type === 'missed') [from, asked.length] = [await this.#replay(RESET), 0];
      else [from, parsing] = [output.next, this.#write(output.text)];
    }
  }

  /** Gives the position to read on from. */
  async #replay(first = ''): Promise<number> {
    this.isLive = false;
    const { parts, next } = await call('replay_terminal', { terminal: this.terminal });
    this.xterm.write(first);
    for (const [{ columns, rows }, text] of parts) {
      this.xterm.resize(columns, rows);
      await this.#write(text);
    }
    this.isLive = !this.#isClosed;
    this.onlive();
    return next;
  }

  #write(text: string): Promise<void> {
    return new Promise((parsed) => {
      for (let at = 0; at < text.length; at += PARSE_CHARS) {
        const isLast = at + PARSE_CHARS >= text.length;
        this.xterm.write(text.slice(at, at + PARSE_CHARS), isLast ? parsed : undefined);
      }
      if (!text) parsed();
    });
  }

  async #send(bytes: Uint8Array): Promise<void> {
    this.#unsent.push(bytes);
    if (this.#isSending) return;
    this.#isSending = true;
    for (let next; !this.#isClosed && (next = this.#unsent.shift());) {
      if (next.length > WRITE_BYTES) this.#unsent.unshift(next.subarray(WRITE_BYTES));
      const bytes = [...next.subarray(0, WRITE_BYTES)];
      if (!(await attempt('write_terminal', { terminal: this.terminal, bytes }))) this.#unsent = [];
    }
    this.#isSending = false;
  }
}
