// Keeps the transcript still while its rows come, go and grow. WebKit has no scroll anchoring.
//
// Each item that the window holds has a slot, marked with its first and last block. Slots near the
// view are filled; the others are empty and keep their last height.

import { flushSync } from 'svelte';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Transcript } from '../../core/transcript/transcript.svelte';

/** In heights of the view: slots are filled this near, and emptied or dropped this far. */
const NEAR = 2;
const FAR = 6;
/** Far rows are dropped once more than this many are held. */
const MAX_ROWS = 200;
/** Heights are guesses until filled, so a few at a time are, the nearest first. */
const BATCH = 6;
const GUESSED_HEIGHT = 64;
/** Scrolling down to within this many pixels of the end follows it again. */
const END_ZONE = 24;
/** What is filled around the view lasts far longer than this while rows grow or shrink. */
const SETTLE_MS = 150;

const firstOf = (slot: HTMLElement) => Number(slot.dataset.first);
const lastOf = (slot: HTMLElement) => Number(slot.dataset.last);
const columnOf = (log: HTMLElement) => log.firstElementChild as HTMLElement;
/** It keeps the column's last height, or rows that shrink and grow would read as scrolling up. */
const strutOf = (log: HTMLElement) => log.lastElementChild as HTMLElement;

export class Scroller {
  /** Whether there is more below the view. */
  away = $state(false);
  readonly #filled = new SvelteSet<number>();
  readonly #heights = new SvelteMap<number, number>();
  readonly #transcript: Transcript;
  #log?: HTMLElement;
  /** The scroll position and its limit as we left them. Any other position is the user's doing. */
  #top = 0;
  #end = 0;
  /** The view's height at that time. */
  #height = 0;
  /** The user has scrolled since the slots were last filled. */
  #moved = false;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  /** An empty slot's height, or nothing for a filled one. */
  emptyHeight(first: number): number | undefined {
    return this.#filled.has(first) ? undefined : (this.#heights.get(first) ?? GUESSED_HEIGHT);
  }

  /** Takes charge of the element that scrolls, whose children are the slots' column and a strut. */
  attach(log: HTMLElement): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const update = () => {
      clearTimeout(timer);
      timer = undefined;
      this.noticeScrolling();
      this.settle();
    };
    const observer = new ResizeObserver(() => {
      this.noticeScrolling();
      this.#restore(log);
      // Filling slots here would resize what is being observed.
      timer ??= setTimeout(update, SETTLE_MS);
    });
    for (const element of [log, columnOf(log)]) observer.observe(element);
    log.addEventListener('scroll', () => {
      // The observer may have noticed this scroll first.
      this.noticeScrolling();
      if (this.#moved) update();
    });
    this.#log = log;
    return () => {
      observer.disconnect();
      clearTimeout(timer);
      this.#log = undefined;
    };
  }

  /** Takes the place from where the user has scrolled to. Call it before the slots change. */
  noticeScrolling(): void {
    const log = this.#log;
    if (!log || log.scrollTop === this.#top) return;
    const top = log.scrollTop;
    // A view that grows is pushed up by as much, and its rows may have grown again since.
    const pushedTo = this.#end - Math.max(0, log.clientHeight - this.#height);
    const end = Math.min(log.scrollHeight - log.clientHeight, pushedTo);
    const atEnd = top >= end - (top > this.#top ? END_ZONE : 1);
    this.#top = top;
    this.#moved = true;
    if (atEnd && !this.#transcript.rows.span?.hasNewer) this.#transcript.place = null;
    else this.hold();
  }

  /** Stops following the end, and keeps what is in view where it is. */
  hold(): void {
    const slot = this.#slots().find((slot) => slot.offsetTop + slot.offsetHeight > this.#top);
    if (slot) this.#transcript.place = { block: firstOf(slot), offset: this.#top - slot.offsetTop };
  }

  /** Returns to the place, fills and empties slots, and pages. Call it after the slots change. */
  settle(): void {
    const log = this.#log;
    if (!log) return;
    this.#moved = false;
    do this.#restore(log);
    while (this.#fillNearest(log));
    this.#releaseFar(log);

    const reach = NEAR * log.clientHeight;
    if (this.#end - this.#top < reach) this.#transcript.rows.loadMore('after');
    if (this.#top < reach) this.#transcript.rows.loadMore('before');
  }

  #slots(): HTMLElement[] {
    return this.#log ? ([...columnOf(this.#log).children] as HTMLElement[]) : [];
  }

  /** How far a slot lies outside the view, in heights of the view. */
  #distance(log: HTMLElement, slot: HTMLElement): number {
    const above = this.#top - slot.offsetTop - slot.offsetHeight;
    const below = slot.offsetTop - this.#top - log.clientHeight;
    return Math.max(0, above, below) / Math.max(1, log.clientHeight);
  }

  #restore(log: HTMLElement): void {
    const { place, rows } = this.#transcript;
    const slot = place && this.#slots().find((slot) => lastOf(slot) >= place.block);
    strutOf(log).style.height = `${columnOf(log).offsetHeight}px`;
    this.#height = log.clientHeight;
    this.#end = log.scrollHeight - this.#height;
    const wanted = slot ? slot.offsetTop + place.offset : this.#end;
    // Setting it needlessly would cut a smooth scroll short.
    if (Math.abs(wanted - log.scrollTop) >= 1) log.scrollTop = wanted;
    this.#top = log.scrollTop;
    this.away = place !== null && (this.#end - this.#top > END_ZONE || !!rows.span?.hasNewer);
  }

  #fillNearest(log: HTMLElement): boolean {
    const wanted = this.#slots()
      .filter((slot) => !this.#filled.has(firstOf(slot)))
      .map((slot) => ({ first: firstOf(slot), distance: this.#distance(log, slot) }))
      .filter(({ distance }) => distance < NEAR)
      .sort((a, b) => a.distance - b.distance);
    for (const { first } of wanted.slice(0, BATCH)) this.#filled.add(first);
    flushSync();
    return wanted.length > 0;
  }

  #releaseFar(log: HTMLElement): void {
    const slots = this.#slots();
    const kept = slots.filter((slot) => this.#distance(log, slot) < FAR || isInUse(slot));
    for (const slot of slots) {
      if (kept.includes(slot) || !this.#filled.delete(firstOf(slot))) continue;
      this.#heights.set(firstOf(slot), slot.getBoundingClientRect().height);
    }

    const { rows } = this.#transcript;
    const [first, last] = [kept[0], kept.at(-1)];
    if (first && last && (rows.span?.rows.length ?? 0) > MAX_ROWS) {
      rows.keepOnly(firstOf(first), lastOf(last));
    }
    const present = slots.map(firstOf);
    for (const known of [this.#filled, this.#heights]) {
      for (const id of known.keys()) if (!present.includes(id)) known.delete(id);
    }
  }
}

/** Emptying a slot would lose the selection or the focus in it. */
function isInUse(slot: HTMLElement): boolean {
  const selection = getSelection();
  if (slot.contains(document.activeElement)) return true;
  return !!selection && !selection.isCollapsed && selection.containsNode(slot, true);
}
