<!-- @component The rows of the tree, or of its filter. The tree keeps the focus and takes the keys. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from 'lucide';
  import { untrack } from 'svelte';
  import { listOf } from '../../core/panes/focus';
  import { setPreview } from '../../core/panes/preview';
  import Icon from '../../kit/Icon.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { treeKey } from '../../kit/tree';
  import VirtualList from '../../kit/VirtualList.svelte';
  import KindMark from '../diff/KindMark.svelte';
  import { openInEditor } from '../links/open';
  import type { FileRow } from './rows';
  import type { Tree } from './tree.svelte';

  interface Props {
    tree: Tree;
    rows: FileRow[];
    /** The path in the preview. */
    selected?: string;
    onunfilter: () => void;
  }

  let { tree, rows, selected, onunfilter }: Props = $props();

  let list: VirtualList;
  let element: HTMLElement;
  let cursorPath = $derived(selected);
  const indexOf = (path?: string) => rows.findIndex((row) => row.path === path);
  const cursor = $derived(Math.max(0, indexOf(cursorPath)));
  /** Changes when another file is selected, or its row arrives. */
  const toReveal = $derived(indexOf(selected) >= 0 && selected);

  $effect(() => {
    if (toReveal) untrack(() => list.reveal(indexOf(selected)));
  });

  /** Takes the focus from the filter. */
  export function enter(choosing: boolean): void {
    element.focus();
    moveTo(0);
    if (choosing && rows[0]) choose(rows[0]);
  }

  function moveTo(wanted: number) {
    const index = Math.max(0, Math.min(rows.length - 1, wanted));
    cursorPath = rows[index]?.path;
    list.reveal(index);
  }

  function choose({ path, name, isFolder }: FileRow) {
    cursorPath = path;
    if (!isFolder) return setPreview(tree.session, path);
    if (name.includes('/')) onunfilter();
    tree.reveal(path);
    tree.toggle(path);
  }

  function onkeydown(event: KeyboardEvent) {
    const row = rows[cursor];
    if (!row) return;
    const opens = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    const isOpen = row.isFolder ? tree.expanded.has(row.path) : undefined;
    const act = () => choose(row);
    const run = opens
      ? () => openInEditor(tree.session, row.path)
      : treeKey(event.key, { rows, cursor, isOpen, moveTo, toggle: act, choose: act });
    if (!run) return;
    event.preventDefault();
    run();
  }
</script>

<VirtualList
  bind:this={list}
  role="tree"
  aria-label="Files"
  aria-activedescendant="file-{cursor}"
  style="flex: 1; margin-top: 4px; padding-inline: 6px; outline: none"
  tabindex={0}
  count={rows.length}
  rowHeight={24}
  {onkeydown}
  {@attach (node: HTMLElement) => void (element = node)}
  {@attach listOf('files')}
>
  {#snippet row(index)}
    {const row = $derived(rows[index])}
    {#if row}
      {const mark = $derived(tree.marks.get(row.path))}
      {const isOpen = $derived(tree.expanded.has(row.path))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="file-{index}"
        role="treeitem"
        aria-level={row.level}
        aria-selected={row.path === selected}
        aria-expanded={row.isFolder ? isOpen : undefined}
        class={{ cursor: index === cursor, ignored: row.isIgnored }}
        style:padding-left="{row.level * 14 - 10}px"
        title={row.path}
        onclick={() => choose(row)}
        ondblclick={() => row.isFolder || openInEditor(tree.session, row.path)}
      >
        <span class="twisty muted">
          {#if row.isFolder}<Icon icon={isOpen ? ChevronDown : ChevronRight} size={12} />{/if}
        </span>
        <span class="name truncate"><Revealed text={row.name} /></span>
        {#if mark && row.isFolder}
          <span class="dot" role="img" aria-label="Holds changes"></span>
        {:else if mark}
          <KindMark kind={mark} />
        {/if}
      </div>
    {/if}
  {/snippet}
</VirtualList>

<style>
  [role='treeitem'] {
    display: flex;
    gap: var(--s1);
    align-items: center;
    padding-right: var(--s1);
    border-radius: var(--radius-small);
  }
  [role='treeitem']:hover {
    background: var(--hover);
  }
  [role='treeitem'][aria-selected='true'] {
    background: var(--selected);
  }
  .ignored {
    color: var(--muted);
    font-style: italic;
  }
  .twisty {
    flex: 0 0 14px;
  }
  .name {
    flex: 1;
  }
  .dot {
    width: 6px;
    height: 6px;
    margin-inline: var(--s1);
    border-radius: 50%;
    background: var(--orange);
  }
  :global(:focus-visible) .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
