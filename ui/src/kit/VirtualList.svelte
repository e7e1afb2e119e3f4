<!--
@component A scrolling list of rows of known heights, of which only those in view exist.
Give it a `max-height` or a flexible place. Other attributes go to the element that scrolls.
-->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    count: number;
    rowHeight: number;
    /** For rows that differ, and set their own `--row`: where each starts, and the last ends. */
    tops?: number[];
    row: Snippet<[index: number]>;
    /** A row's identity, where rows can move. */
    key?: (index: number) => unknown;
    /** Told which rows exist, for a list that fetches them. */
    onrange?: (from: number, to: number) => void;
    /** A row to scroll to. `data-sought-row` then says which child it is. */
    sought?: { line: number | null };
  }

  let {
    count,
    rowHeight,
    tops,
    row,
    key = (index) => index,
    onrange,
    sought,
    ...rest
  }: Props = $props();
  let element: HTMLElement;
  let scrolled = $state(0);
  let viewport = $state(0);

  const SPARE_ROWS = 12;
  /** WebKit lays out nothing much taller, so a longer list scrolls faster than its rows. */
  const MAX_HEIGHT = 16_000_000;

  const topOf = (index: number) => tops?.[index] ?? index * rowHeight;
  const indexAt = (y: number) => tops?.findLastIndex((top) => top <= y) ?? y / rowHeight;

  const full = $derived(topOf(count));
  const height = $derived(Math.min(full, MAX_HEIGHT));
  const speed = $derived(full > height ? (full - viewport) / (height - viewport) : 1);
  const top = $derived(scrolled * speed);
  const from = $derived(Math.max(0, Math.floor(indexAt(top)) - SPARE_ROWS));
  const to = $derived(Math.min(count, Math.ceil(indexAt(top + viewport)) + SPARE_ROWS));
  const rows = $derived(
    Array.from({ length: to - from }, (_, n) => ({ index: from + n, key: key(from + n) })),
  );

  $effect(() => onrange?.(from, to));

  const CONTEXT_ROWS = 3;
  $effect(() => {
    const line = sought?.line ?? null;
    if (line !== null) untrack(() => [line + CONTEXT_ROWS, line - CONTEXT_ROWS].forEach(reveal));
  });

  /** Waits for the next frame, since rows added during a resize would cause another. */
  function measure(list: HTMLElement) {
    const read = () => (viewport = list.offsetHeight);
    const observer = new ResizeObserver(() => requestAnimationFrame(read));
    observer.observe(list);
    read();
    return () => observer.disconnect();
  }

  /** Scrolls no further than it takes to show a row. */
  export function reveal(index: number): void {
    const wanted = Math.max(topOf(index + 1) - element.clientHeight, Math.min(top, topOf(index)));
    element.scrollTop = wanted / speed;
    scrolled = element.scrollTop;
  }
</script>

<div
  {...rest}
  class={['list', rest.class]}
  bind:this={element}
  {@attach measure}
  onscroll={() => (scrolled = element.scrollTop)}
>
  <div
    class="rows"
    role="presentation"
    data-sought-row={typeof sought?.line === 'number' ? sought.line - from : undefined}
    style:height="{height}px"
    style:padding-top="{Math.max(0, topOf(from) - top + scrolled)}px"
    style:--row="{rowHeight}px"
  >
    {#each rows as { index, key } (key)}{@render row(index)}{/each}
  </div>
</div>

<style>
  .list {
    overflow: auto;
    outline-offset: -2px;
  }
  .rows {
    width: var(--rows-width, auto);
    min-width: 100%;
  }
  .rows > :global(*) {
    height: var(--row);
  }
</style>
