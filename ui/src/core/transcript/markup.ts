// A block's HTML from the core, kept as DOM and changed in place:
//
//     .markup > .group > .chunk > (the core's HTML)

import type { BlockRef, Edit, Html } from '../../contract';
import { parseHtml } from '../../kit/html';
import { parkWhenFar, stopParking } from './parking';
import { GROUP_SIZE, groupedChild, patchChildren, patchGrouped } from './patch';

type SettledListener = (chunk: HTMLElement, at: BlockRef) => void;

/** While a text streams, the core may still rewrite this many chunks at its end. */
const LIVE_CHUNKS = 2;

/** A message of more chunks than this is huge. */
const HUGE = 32 * GROUP_SIZE;
/** The tails that can be very long, and whose children may be wrapped in groups. */
const GROUPED_TAIL = ':is(code, p)[data-tail]';

const listeners: SettledListener[] = [];

/**
 * Tells `listener` of each chunk that is in the page and no longer streaming, whose text it may then
 * wrap in elements. Should the chunk change after all, the wrappers go and it is told again.
 */
export function onChunkSettled(listener: SettledListener): void {
  listeners.push(listener);
}

export class Markup {
  /** The number of chunks. */
  length = 0;
  readonly #at: BlockRef;
  /** Built when first shown or changed, since most rows of a page are never either. */
  #root?: HTMLElement;
  #unbuilt: Edit[];
  #settled = 0;
  #streaming: boolean;

  constructor(at: BlockRef, edits: Edit[], streaming: boolean) {
    this.#at = at;
    this.#unbuilt = edits;
    this.#streaming = streaming;
    const last = edits.findLast((edit) => edit.type === 'splice');
    if (last) this.length = last.keep + last.chunks.length;
  }

  apply(edits: Edit[], streaming: boolean): void {
    this.#streaming = streaming;
    if (edits.length > 0) this.#edit(this.#built(), edits);
    this.#present();
  }

  /** Moves the DOM into `host`, with the given class, until the function that it returns is called. */
  show(host: Element, className: string): () => void {
    const root = this.#built();
    root.className = `markup ${className}`;
    host.append(root);
    this.#present();
    // Left there, it would keep all of a block that has gone from the page.
    return () => void (root.parentNode === host && root.remove());
  }

  #built(): HTMLElement {
    this.#root ??= document.createElement('div');
    this.#edit(this.#root, this.#unbuilt.splice(0));
    return this.#root;
  }

  #edit(root: HTMLElement, edits: Edit[]): void {
    for (const edit of edits) {
      if (edit.type === 'splice') {
        patchGrouped(root, edit.keep, edit.chunks.map(parseChunk));
        this.length = edit.keep + edit.chunks.length;
        this.#settled = Math.min(this.#settled, edit.keep);
      } else {
        extend(root, edit.keep, edit.html);
        this.#settled = Math.min(this.#settled, this.length - 1);
      }
    }
  }

  /** Does what needs the DOM to be in the page. */
  #present(): void {
    if (!this.#root?.isConnected) return;
    if (this.#streaming || this.length > HUGE) parkWhenFar(this.#root);
    else void stopParking(this.#root);
    const end = this.length - (this.#streaming ? LIVE_CHUNKS : 0);
    for (; this.#settled < end; this.#settled++) {
      const chunk = groupedChild(this.#root, this.#settled) as HTMLElement;
      for (const listener of listeners) listener(chunk, this.#at);
    }
  }
}

function extend(root: Element, keep: number, html: Html): void {
  const tail = root.lastElementChild?.lastElementChild?.querySelector('[data-tail]');
  if (!tail) throw new Error('An edit extends a chunk that has no tail');
  const patch = tail.matches(GROUPED_TAIL) ? patchGrouped : patchChildren;
  patch(tail, keep, [...parse(html).children]);
}

function parseChunk(html: Html): HTMLElement {
  const chunk = document.createElement('div');
  chunk.className = 'chunk';
  chunk.append(parse(html));
  const tail = chunk.querySelector(GROUPED_TAIL);
  if (tail) {
    const children = [...tail.children];
    tail.replaceChildren();
    patchGrouped(tail, 0, children);
  }
  return chunk;
}

function parse(html: Html): DocumentFragment {
  const parsed = parseHtml(html);
  for (const pre of parsed.querySelectorAll('pre')) {
    const button = pre.appendChild(document.createElement('button'));
    button.className = 'icon-button copy';
    button.setAttribute('aria-label', 'Copy code');
  }
  return parsed;
}
