<!-- @component One numbered line of a file. -->
<script lang="ts">
  import type { PreviewLine } from '../contract';
  import Revealed from './Revealed.svelte';

  interface Props {
    number: number;
    /** Absent while it is on its way. */
    line?: PreviewLine;
    marked: boolean;
    /** Which of the line's matches the search has reached. */
    currentMatch?: number;
  }

  let { number, line, marked, currentMatch }: Props = $props();
</script>

<div data-line={number} aria-current={marked || undefined}>
  <span class="line-number" data-number={number}></span>
  <span class="text">
    {#each line?.tokens ?? [] as { text, matchIndex, colour }, index (index)}<span
        class={[colour, { match: matchIndex !== null, current: matchIndex === currentMatch }]}
      >
        <Revealed {text} />
      </span>{:else}<br />{/each}
  </span>
  {#if line?.isCut}<small class="muted">… the rest of this line is not shown</small>{/if}
</div>

<style>
  div {
    --fill: var(--surface, var(--page));
    display: flex;
    padding-right: var(--s3);
    background: var(--fill);
    white-space: pre;
  }
  [aria-current] {
    --fill: color-mix(in srgb, var(--accent) 12%, var(--surface, var(--page)));
  }
  .line-number {
    position: sticky;
    left: 0;
    width: calc(var(--digits, 0) * 1ch + 22px);
    padding-right: var(--s3);
    background: var(--fill);
    cursor: default;
  }
  [aria-current] .line-number {
    color: var(--text);
    box-shadow: inset 2px 0 var(--accent);
  }
  small {
    -webkit-user-select: none;
    user-select: none;
  }
  .match {
    background: color-mix(in srgb, var(--yellow) 22%, transparent);
  }
  .current {
    outline: 1px solid var(--yellow);
  }
</style>
