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

  interface Props {
    row: DiffRow;
    onexpand: (start: number, end: number) => void;
    oncomment: (line: DiffLine) => void;
  }

  let { row, onexpand, oncomment }: Props = $props();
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
    {#if line}
      <DiffLineView {line} />
      {#if line.kind !== 'gap'}
        <button
          class="comment"
          tabindex="-1"
          aria-label="Comment on {line.new ? `line ${line.new}` : `removed line ${line.old}`}"
          title="Comment (c)"
          onclick={() => oncomment(line)}
        ></button>
      {/if}
    {/if}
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
  .hidden button {
    padding-inline: 10px;
  }
  .hidden button:hover {
    background: var(--hover);
    color: var(--accent);
  }
  .all,
  .side {
    flex: 1;
    min-width: 0;
  }
  .side {
    position: relative;
  }
  .side > :global(div) {
    display: flex;
    height: 100%;
    /* Room for the hunk's button, on both sides so that they wrap alike. */
    padding-right: var(--s5);
  }
  .comment {
    position: absolute;
    top: 1px;
    left: calc(var(--indent) - var(--row));
    width: calc(var(--row) - 2px);
    height: calc(var(--row) - 2px);
    border-radius: var(--s1);
    background: var(--accent-solid);
    color: var(--on-accent);
    line-height: 1;
    text-align: center;
    cursor: pointer;
  }
  .comment::before {
    content: '+';
  }
  .side:not(:hover) > .comment {
    visibility: hidden;
  }
  /* The numbers stay while the text scrolls sideways. */
  .side > :global(div > :last-child) {
    flex: 1;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: var(--wrapping);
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
