<!-- @component One scrollbar that moves the text of every line sideways, by setting `--shift`, unless they wrap. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { wraps, children }: { wraps: boolean; children: Snippet } = $props();

  const MEASURE_DELAY_MS = 150;
  let track = $state<HTMLElement>();
  let shift = $state(0);
  /** The most that any line in view sticks out. */
  let excess = $state(0);

  export function scrollBy(pixels: number): void {
    if (track) track.scrollLeft += pixels;
  }

  function measure(area: HTMLElement) {
    let timer: ReturnType<typeof setTimeout>;
    const soon = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const texts = [...area.querySelectorAll('.side > div > :last-child')];
        const most = Math.max(0, ...texts.map((text) => text.scrollWidth - text.clientWidth));
        excess = shift + most;
      }, MEASURE_DELAY_MS);
    };
    const [rows, size] = [new MutationObserver(soon), new ResizeObserver(soon)];
    rows.observe(area, { childList: true, subtree: true });
    size.observe(area);
    return () => (clearTimeout(timer), rows.disconnect(), size.disconnect(), (shift = 0));
  }
</script>

<div
  class="area"
  style:--shift="{shift}px"
  style:--wrapping={wraps ? 'pre-wrap' : 'pre'}
  onwheel={(event) => scrollBy(event.deltaX || (event.shiftKey ? event.deltaY : 0))}
  {@attach !wraps && measure}
>
  {@render children()}
</div>
{#if !wraps}<div class="track" bind:this={track} onscroll={() => (shift = track?.scrollLeft ?? 0)}>
    <div style:width="calc(100% + {excess}px)"></div>
  </div>{/if}

<style>
  .area {
    position: relative;
    container-type: inline-size;
    flex: 1;
    min-height: 0;
  }
  .area > :global(:first-child) {
    position: absolute;
    inset: 0;
    overflow: hidden scroll;
    outline: none;
  }
  /* Over the headings, which would hide parts of an outline. */
  .area:has(> :global(:focus-visible))::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 1px solid var(--accent);
    pointer-events: none;
  }
  .track {
    flex: none;
    overflow: scroll hidden;
  }
  .track div {
    height: 1px;
  }
</style>
