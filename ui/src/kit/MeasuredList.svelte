<!--
@component Like `VirtualList`, for rows that can be taller than `rowHeight`, as wrapped lines are.
Only the rows near the view exist and are measured. The view is held by a row, not by a distance,
so it stays still while those above it grow. Other attributes go to the element that scrolls.
-->
<script lang="ts" module>
  export interface RowsInView {
    first: number;
    last: number;
    /** How much of the first row is above the view. */
    offset: number;
  }
</script>

<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';
  import { RowHeights } from './heights';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    count: number;
    /** The least that a row has. */
    rowHeight: number;
    /** One element. */
    row: Snippet<[index: number]>;
    /** Told which rows exist, for a list that fetches them. */
    onrange: (from: number, to: number) => void;
    onview: (view: RowsInView) => void;
  }

  let { count, rowHeight, row, onrange, onview, ...rest }: Props = $props();
  let element: HTMLElement;
  let track: HTMLElement;
  let rows: HTMLElement;

  const SPARE_ROWS = 12;
  /** WebKit lays out nothing much taller, so a longer list scrolls faster than its rows. */
  const MAX_HEIGHT = 16_000_000;

  const heights = $derived(new RowHeights(rowHeight));
  /** The view begins `offset` below the top of this row, or else ends there. */
  let anchor: { row: number; offset: number; isEnd?: boolean } = { row: 0, offset: 0 };
  /** The anchor that the rows were chosen for. */
  let drawn = $state.raw(anchor);
  /** The view's distance down the list, and the scroll position that stands for it. */
  let [top, scrolled, speed] = [0, 0, 1];
  let viewport = $state(0);

  const screen = $derived(Math.ceil(viewport / rowHeight));
  const start = $derived(
    drawn.row - (drawn.isEnd ? screen : Math.max(0, Math.ceil(-drawn.offset / rowHeight))),
  );
  const from = $derived(Math.max(0, Math.min(start, count - screen) - SPARE_ROWS));
  const to = $derived(Math.min(count, Math.max(0, start) + screen + SPARE_ROWS));
  const indexes = $derived(Array.from({ length: to - from }, (_, n) => from + n));

  $effect(() => onrange(from, to));
  $effect(() => {
    void [drawn, indexes, count, heights];
    untrack(settle);
  });

  /** Any scroll position but the one that `settle` left is the user's doing. */
  function noticeScrolling() {
    if (element.scrollTop === scrolled) return;
    scrolled = element.scrollTop;
    const atEnd = scrolled > 0 && scrolled >= element.scrollHeight - element.clientHeight - 1;
    const row = atEnd ? count : heights.rowAt(scrolled * speed, count);
    anchor = { row, offset: atEnd ? 0 : scrolled * speed - heights.topOf(row) };
  }

  /** Measures the rows, and returns to the anchor. It adds no row, so a resize may call it. */
  function settle() {
    noticeScrolling();
    const measured = [...rows.children].map((child) => child.getBoundingClientRect().height);
    heights.measure(from, measured);
    const [full, view] = [heights.topOf(count), element.clientHeight];
    const height = Math.min(full, MAX_HEIGHT);
    speed = full > height ? (full - view) / (height - view) : 1;
    const wanted = heights.topOf(anchor.row) + anchor.offset - (anchor.isEnd ? view : 0);
    top = Math.max(0, Math.min(full - view, wanted));
    track.style.height = `${height}px`;
    // Setting it needlessly would cut a smooth scroll short.
    if (Math.abs(top / speed - element.scrollTop) >= 1) element.scrollTop = top / speed;
    scrolled = element.scrollTop;
    rows.style.top = `${Math.round(scrolled - top + heights.topOf(from))}px`;
    const [first, last] = [heights.rowAt(top, count), heights.rowAt(top + view - 1, count)];
    onview({ first, last, offset: top - heights.topOf(first) });
  }

  $effect(() => {
    const read = () => (viewport = element?.clientHeight ?? 0);
    const observer = new ResizeObserver(() => (settle(), requestAnimationFrame(read)));
    [element, rows].forEach((observed) => observer.observe(observed));
    read();
    return () => observer.disconnect();
  });

  /** Has the view begin, or end, `offset` below the top of a row. */
  export function scrollTo(row: number, offset: number, isEnd = false): void {
    scrolled = element.scrollTop;
    drawn = anchor = { row, offset, isEnd };
  }

  /** Like `scrollTo`, for when the rows have new numbers. */
  export function startOver(row: number, offset: number): void {
    heights.forget();
    scrollTo(row, offset);
  }

  /** Scrolls no further than it takes to show a row, with `margin` above it. */
  export function reveal(row: number, margin: number): void {
    const view = element.clientHeight;
    const [start, end] = [heights.topOf(row) - margin, heights.topOf(row + 1)];
    if (start < top || end - start > view) scrollTo(row, -margin);
    else if (end > top + view) scrollTo(row + 1, 0, true);
  }
</script>

<div {...rest} bind:this={element} onscroll={() => (noticeScrolling(), (drawn = anchor))}>
  <div class="track" role="presentation" bind:this={track}>
    <div class="rows" role="presentation" bind:this={rows} style:--row="{rowHeight}px">
      {#each indexes as index (index)}{@render row(index)}{/each}
    </div>
  </div>
</div>

<style>
  .track {
    position: relative;
    overflow: clip;
  }
  .rows {
    position: absolute;
    inset-inline: 0;
  }
  .rows > :global(*) {
    display: flow-root;
    min-height: var(--row);
  }
</style>
