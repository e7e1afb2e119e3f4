// Brings a match into view: pages its block in, unfolds what hides it, and scrolls to it.

import type { BlockPart, Spot } from '../../contract';
import { foldKey } from '../../core/transcript/folds';
import type { Entry, Rows } from '../../core/transcript/rows.svelte';
import type { Transcript } from '../../core/transcript/transcript.svelte';
import { matchesIn } from './marks';

/** How long to wait for rows, or for text that is fetched when it is unfolded. */
const PATIENCE_MS = 3000;
/** A match this near the top or the bottom is scrolled to, and clears the find bar. */
const MARGIN = 56;

export class Seeker {
  readonly #transcript: Transcript;
  readonly #log: HTMLElement;
  /** What was unfolded for earlier matches. It folds again unless the next one needs it. */
  readonly #unfolded = new Set<string>();

  constructor(transcript: Transcript, log: HTMLElement) {
    this.#transcript = transcript;
    this.#log = log;
  }

  /** The last block that is in view. */
  get lastInView(): number {
    const { bottom } = this.#log.getBoundingClientRect();
    const slot = this.#slots().findLast((slot) => slot.getBoundingClientRect().top < bottom);
    return Number(slot?.dataset.last ?? Infinity);
  }

  async seek(spot: Spot, pattern: RegExp, signal: AbortSignal): Promise<void> {
    const transcript = this.#transcript;
    const until = <T>(check: () => T) => poll(check, signal);
    const needed = new Set<string>();
    transcript.sought = spot;
    let rows: Rows | undefined = transcript.rows;
    for (const id of spot.path) {
      const held = () => rows?.span?.rows.find((entry) => entry.id === id);
      if (!(await until(() => rows?.span))) break;
      if (rows === transcript.rows) {
        const opened = await transcript.bringIn(id);
        const key = foldKey(held()?.block.stepOf ?? id);
        if (opened) this.#unfolded.add(key);
        needed.add(key);
        if (!this.#block(id) && !signal.aborted) transcript.place = { block: id, offset: 0 };
      } else if (!held()) await rows?.load({ type: 'around', id });
      const entry = held();
      if (!entry || signal.aborted) break;
      // A slot is filled only once it is near the view.
      if (rows === transcript.rows && !this.#block(id))
        (await until(() => this.#slot(id)))?.scrollIntoView();
      const isLast = id === spot.path.at(-1);
      for (const key of keysTo(entry, isLast ? spot.part : { type: 'body' })) {
        if (!transcript.isOpen(key)) this.#unfolded.add(key);
        needed.add(key);
        transcript.setOpen(key, true);
      }
      if (!isLast) rows = await until(() => transcript.nested.get(id));
    }
    if (signal.aborted) return;
    for (const key of this.#unfolded) {
      if (!needed.has(key) && this.#unfolded.delete(key)) transcript.setOpen(key, false);
    }

    const block = await until(() => this.#block(spot.path.at(-1)));
    const isFetched = spot.part.type !== 'face';
    const range = isFetched
      ? await until(() => this.range(spot, pattern))
      : this.range(spot, pattern);
    // A far part of a long message has no layout until it is near.
    range?.startContainer.parentElement?.closest('.parked')?.scrollIntoView();
    // The transcript has to settle first, after all that was folded and unfolded.
    await new Promise(requestAnimationFrame);
    await until(() => !range?.startContainer.parentElement?.closest('.parked'));
    if (signal.aborted) return;
    if (range) this.#scrollTo(range);
    else block?.scrollIntoView({ block: 'nearest' });
  }

  /** Where a spot is in the page, if it is. */
  range({ path, part, line, nth }: Spot, pattern: RegExp): Range | undefined {
    const block = this.#block(path.at(-1));
    const scopes = block ? scopesOf(block, part, line) : [];
    const matches = scopes.flatMap((scope) => [...matchesIn(scope, pattern)]);
    // Text that a terminal overwrote, say, is counted but not shown.
    const match = matches[nth] ?? matches.at(-1);
    if (!match) return undefined;
    const range = new Range();
    range.setStart(match.startContainer, match.startOffset);
    range.setEnd(match.endContainer, match.endOffset);
    return range;
  }

  #slots(): HTMLElement[] {
    return [...this.#log.querySelectorAll<HTMLElement>('[data-last]')];
  }

  #slot(id: number): HTMLElement | undefined {
    return this.#slots().find(({ dataset }) => Number(dataset.last) >= id);
  }

  #block(id: number | undefined): HTMLElement | null {
    return this.#log.querySelector(`[data-block-id="${id}"]`);
  }

  /** Centres it in each box that hides it, from the innermost out. */
  #scrollTo(range: Range): void {
    let box = range.startContainer.parentElement;
    for (; box && this.#log.contains(box); box = box.parentElement) {
      if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
      const [match, view] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
      const margin = box === this.#log ? MARGIN : 0;
      if (match.top < view.top + margin || match.bottom > view.bottom - margin) {
        box.scrollTop += match.top - view.top - view.height / 2;
      }
      if (box !== this.#log && (match.left < view.left || match.right > view.right)) {
        box.scrollLeft += match.left - view.left - view.width / 2;
      }
    }
  }
}

/** The keys of what has to be open for a part of a block to show. */
function keysTo({ id, explores, block }: Entry, part: BlockPart): string[] {
  const keys = explores ? [`${id}:explored`] : [];
  // A step's one line cuts these short.
  const isCut = ['command', 'changes', 'plan', 'approval', 'auto-review'].includes(
    block.content.kind,
  );
  if (isCut) keys.push(`${id}:step`);
  if (part.type !== 'face') keys.push(part.type === 'diff' ? `${id}:${part.file}` : `${id}`);
  return keys;
}

/** The elements that hold a part's text, and none of the labels around it. */
function scopesOf(block: HTMLElement, part: BlockPart, line: number | null): Element[] {
  if (line !== null) {
    const rows = block.querySelector<HTMLElement>('[data-sought-row]');
    const row = rows?.children[Number(rows.dataset.soughtRow)];
    return row ? [row] : [];
  }
  const selector = {
    user: '.markup',
    assistant: 'header, .markup',
    reasoning: '.markup',
    plan: '.markup, p.indented, ol',
    command: '.title code',
    changes: 'code',
    mcp: part.type === 'body' ? 'pre' : '.title',
  }[block.dataset.block ?? ''];
  return selector ? [...block.querySelectorAll(selector)] : [block];
}

/** The first truthy result of `check`, tried once a frame, or nothing if none comes. */
async function poll<T>(check: () => T, signal: AbortSignal): Promise<T | undefined> {
  for (const end = performance.now() + PATIENCE_MS; !signal.aborted && performance.now() < end;) {
    const result = check();
    if (result) return result;
    await new Promise(requestAnimationFrame);
  }
  return undefined;
}
