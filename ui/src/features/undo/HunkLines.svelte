<!-- @component The hunk that an undo is about, as its diff shows it. -->
<script lang="ts">
  import type { DiffLine } from '../../contract';
  import { counted } from '../../kit/words';
  import DiffLineView from '../diff/DiffLineView.svelte';

  let { lines, more }: { lines: DiffLine[]; more: number } = $props();
</script>

<!-- It scrolls, so the keyboard has to reach it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="code" role="group" aria-label="Lines of the hunk" tabindex="0">
  {#each lines as line, index (index)}<DiffLineView {line} />{/each}
  {#if more}<p class="muted">and {counted(more, 'more line')}</p>{/if}
</div>

<style>
  .code {
    max-height: 40vh;
    padding-block: var(--s1);
    overflow-y: auto;
    border-top: 1px solid var(--border);
    outline-offset: -2px;
    background: var(--page);
  }
  .code > :global(div) {
    display: flex;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  p {
    padding: var(--s1) var(--s3);
    font-family: var(--font);
  }
</style>
