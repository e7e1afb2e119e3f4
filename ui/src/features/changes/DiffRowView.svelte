<!-- @component One row of a file's diff: a line, a pair of them, or the lines that are hidden. -->
<script lang="ts" module>
  /** How many hidden lines one step shows. */
  export const STEP = 20;
</script>

<script lang="ts">
  import { ArrowDownToLine, ArrowUpToLine, type IconNode } from 'lucide';
  import type { DiffLine, DiffRow } from '../../contract';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import DiffLineView from '../diff/DiffLineView.svelte';

  let { row, onexpand }: { row: DiffRow; onexpand: (start: number, end: number) => void } =
    $props();
</script>

{#snippet step(name: string, icon: IconNode, start: number)}
  <button
    tabindex="-1"
    aria-label={name}
    title={name}
    onclick={() => onexpand(start, start + STEP)}
  >
    <Icon {icon} size={12} />
  </button>
{/snippet}

{#snippet side(name: string, line: DiffLine | null)}
  <div class={['side', name, { absent: !line }]}>
    {#if line}<DiffLineView {line} />{/if}
  </div>
{/snippet}

{#if row.type === 'gap'}
  <div class="hidden">
    {#if row.end - row.start > STEP}
      {@render step('Show the first hidden lines', ArrowDownToLine, row.start)}
      {@render step('Show the last hidden lines', ArrowUpToLine, row.end - STEP)}
    {/if}
    <button class="all" tabindex="-1" onclick={() => onexpand(row.start, row.end)}>
      {counted(row.end - row.start, 'unchanged line')}
    </button>
  </div>
{:else if row.type === 'unified'}
  {@render side('both', row.line)}
{:else}
  {@render side('left', row.left)}
  {@render side('right', row.right)}
{/if}

<style>
  .hidden {
    display: flex;
    flex: 1;
    background: color-mix(in srgb, var(--accent) 5%, transparent);
    color: var(--muted);
    font: 11px var(--font);
  }
  button {
    padding-inline: 10px;
  }
  button:hover {
    background: var(--hover);
    color: var(--accent);
  }
  .all,
  .side {
    flex: 1;
    min-width: 0;
  }
  .side > :global(*) {
    display: flex;
    height: 100%;
  }
  /* The numbers stay while the text scrolls sideways. */
  .side > :global(* > :last-child) {
    flex: 1;
    overflow: hidden;
    text-indent: calc(-1 * var(--shift));
    -webkit-user-select: text;
    user-select: text;
  }
  .left :global(.line-number:nth-child(2)),
  .right :global(.line-number:first-child) {
    display: none;
  }
  .right {
    border-left: 1px solid var(--border);
  }
  .absent {
    background: var(--inset);
  }
</style>
