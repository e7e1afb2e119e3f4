<!-- @component One file's diff, with a checkbox for each hunk and each line. Its props may not change. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { CommitFile } from '../../contract';
  import EmptyState from '../../kit/EmptyState.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { counted } from '../../kit/words';
  import DiffLineView from '../diff/DiffLineView.svelte';
  import { settings } from '../settings/settings.svelte';
  import Check from './Check.svelte';
  import { Pages } from './pages.svelte';
  import { includes } from './runs';
  import { spotOf, type Selection, type Spot } from './selection.svelte';

  const props: { view: number; index: number; file: CommitFile; selection: Selection } = $props();
  const { view, index, file, selection } = untrack(() => ({ ...props }));

  const PAGE_ROWS = 20;
  const pages = new Pages(view, index);
  /** A conflict is settled for the whole file. */
  const disabled = file.isRequired || file.conflict !== null;
  let list = $state<VirtualList>();
  let cursor = $state(0);
  /** The line that was last chosen, from which Shift chooses a range. */
  let anchor: Spot | undefined;

  function changeAt(at: number) {
    const row = pages.at(at);
    if (row?.type !== 'unified' || row.hunk === null) return;
    const spot = spotOf(file, row.hunk, row.line);
    const part = spot && file.parts[spot.part];
    return part && { spot, part, isIn: includes(selection.of(file, part), spot.line) };
  }

  function activate(at: number, isRange: boolean) {
    const [row, change] = [pages.at(at), changeAt(at)];
    cursor = at;
    if (row?.type === 'gap') pages.expand(row.start, row.end);
    if (!change || disabled) return;
    selection.setLines(file, (isRange && anchor) || change.spot, change.spot, !change.isIn);
    anchor = change.spot;
  }

  function move(by: number) {
    cursor = Math.max(0, Math.min((pages.total ?? 1) - 1, cursor + by));
    list?.reveal(cursor);
  }

  function onkeydown(event: KeyboardEvent) {
    const hunk = disabled ? undefined : changeAt(cursor)?.part;
    const keys: Record<string, (() => unknown) | undefined> = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(PAGE_ROWS),
      PageUp: () => move(-PAGE_ROWS),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
      ' ': () => activate(cursor, event.shiftKey),
      Enter: () => (hunk ? selection.togglePart(file, hunk) : activate(cursor, false)),
    };
    const run = keys[event.key];
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run();
  }

  /** Keeps the focus on the list, whose rows come and go. */
  function onmousedown(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (!(event.target as Element).closest('label, button')) return;
    event.preventDefault();
    event.currentTarget.focus();
  }
</script>

{#if pages.failure}
  <EmptyState title="This diff cannot be shown">{pages.failure}</EmptyState>
{:else}
  <VirtualList
    bind:this={list}
    class="diff code"
    role="group"
    aria-label="Diff of {file.file.path}"
    tabindex={0}
    style="flex: 1; --rows-width: max-content"
    count={pages.total ?? 0}
    rowHeight={settings.codeRow + 2}
    onrange={(from, to) => untrack(() => pages.show(from, to))}
    {onkeydown}
    {onmousedown}
  >
    {#snippet row(at)}
      {const row = $derived(pages.at(at))}
      {const change = $derived(changeAt(at))}
      <div class={['row', { cursor: at === cursor, out: change && !change.isIn }]}>
        {#if row?.type === 'gap'}
          <button tabindex="-1" onclick={() => activate(at, false)}>
            {counted(row.end - row.start, 'unchanged line')}
          </button>
        {:else if row?.type === 'unified'}
          <span class="gutter">
            {#if change}
              {const { kind, old, new: now } = $derived(row.line)}
              <label class={['hunk', { later: change.spot.line > 0 }]} title="Hunk">
                {#if change.spot.line === 0}
                  <Check
                    aria-label="Hunk {(row.hunk ?? 0) + 1}"
                    tabindex={-1}
                    {disabled}
                    coverage={selection.coverage(file, [change.part])}
                    onchoose={() => ((cursor = at), selection.togglePart(file, change.part))}
                  />
                {/if}
              </label>
              <label class="line" title="Line. Shift chooses a range.">
                <Check
                  aria-label="{kind === 'added' ? 'Added' : 'Removed'} line {now ?? old}"
                  tabindex={-1}
                  {disabled}
                  coverage={change.isIn ? 'all' : 'none'}
                  onchoose={(event) => activate(at, event.shiftKey)}
                />
              </label>
            {/if}
          </span>
          <DiffLineView line={row.line} />
        {/if}
      </div>
    {/snippet}
  </VirtualList>
{/if}

<style>
  .row {
    display: flex;
    line-height: var(--row);
    white-space: pre;
  }
  .row > :global(div) {
    display: flex;
    flex: 1;
    padding-right: var(--s3);
    -webkit-user-select: text;
    user-select: text;
  }
  /* What is left out keeps its sign and loses its tint. */
  .row.out > :global(div),
  .row.out :global(mark) {
    background: none;
  }
  .row.out > :global(div *) {
    color: var(--muted);
  }
  :global(:focus-visible) > :global(*) > .cursor {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
  .gutter {
    display: flex;
    flex: none;
    width: 50px;
    padding-left: 6px;
  }
  label {
    display: grid;
    place-items: center;
    width: 22px;
  }
  .later::before {
    content: '';
    height: 100%;
    border-left: 2px solid var(--border-strong);
  }
  /* Quieter than its hunk's. */
  .line :global(input[type]) {
    border-color: var(--border-strong);
    background: none;
  }
  .line :global(input[type]:checked) {
    border-color: transparent;
  }
  .line :global(input:checked::before) {
    background: var(--accent);
  }
  .line:hover :global(input[type]) {
    border-color: var(--accent);
  }
  button {
    flex: 1;
    padding-left: 56px;
    background: color-mix(in srgb, var(--accent) 5%, transparent);
    color: var(--muted);
    font: 11px var(--font);
  }
  button:hover {
    color: var(--accent);
  }
</style>
