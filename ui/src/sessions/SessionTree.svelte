<script lang="ts" module>
  import { SvelteSet } from 'svelte/reactivity';

  /** The keys of the expanded rows. They outlive the sidebar, which can be hidden. */
  const expanded = new SvelteSet<string>();
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { openActionMenu } from '../actions/menu';
  import { attempt } from '../core/attempt';
  import { isMenuKey } from '../kit/menu.svelte';
  import { treeKey } from '../kit/tree';
  import VirtualList from '../kit/VirtualList.svelte';
  import { rename, sessionMenu, workspaceMenu } from './actions';
  import { sessions } from './sessions.svelte';
  import SessionTreeRow from './SessionTreeRow.svelte';
  import { showSession } from './show';
  import { sessionKey, treeRows, workspaceKey, type TreeRow } from './tree';

  const ROW_HEIGHT = 28;

  let list: VirtualList;
  const rows = $derived(treeRows(sessions.workspaces, sessions.byId.values(), expanded));
  const activeKey = $derived(sessions.activeId === null ? '' : sessionKey(sessions.activeId));
  /** The row that the keyboard is on. It goes back to the active session when that changes. */
  let cursorKey = $derived(activeKey);
  const cursor = $derived(Math.max(0, indexOf(cursorKey)));

  $effect(() => {
    const [workspace, key] = [sessions.selectedWorkspace, activeKey];
    untrack(() => {
      if (workspace !== null) expanded.add(workspaceKey(workspace));
      if (key) list.reveal(cursor);
    });
  });

  function indexOf(key: string) {
    return rows.findIndex((row) => row.key === key);
  }

  function moveTo(wanted: number) {
    const index = Math.max(0, Math.min(rows.length - 1, wanted));
    cursorKey = rows[index]?.key ?? '';
    list.reveal(index);
  }

  function toggle({ key }: TreeRow) {
    if (!expanded.delete(key)) expanded.add(key);
  }

  function choose(row: TreeRow) {
    cursorKey = row.key;
    if (row.type === 'session') return showSession(row.session.id);
    if (row.type === 'closed') return toggle(row);
    expanded.add(row.key);
    attempt('select_workspace', { workspace: row.workspace.id });
  }

  function targetOf(row: TreeRow) {
    const session = row.type === 'session' ? row.session.id : undefined;
    return { workspace: row.workspace.id, session };
  }

  function showMenu(at: MouseEvent | Element | null, row: TreeRow) {
    if (!at || row.type === 'closed') return;
    openActionMenu(at, row.type === 'session' ? sessionMenu : workspaceMenu, targetOf(row));
  }

  function onkeydown(event: KeyboardEvent) {
    const row = rows[cursor];
    if (!row) return;
    const isOpen = row.type === 'session' ? undefined : row.expanded;
    const keys: Record<string, () => unknown> = {
      F2: () => row.type === 'session' && rename.run(targetOf(row)),
      ContextMenu: () => showMenu(document.getElementById(row.key), row),
    };
    const acts = { moveTo, toggle: () => toggle(row), choose: () => choose(row) };
    const key = isMenuKey(event) ? 'ContextMenu' : event.key;
    const run = keys[key] ?? treeKey(key, { rows, cursor, isOpen, ...acts });
    if (!run) return;
    event.preventDefault();
    run();
  }
</script>

<div class="tree">
  <VirtualList
    bind:this={list}
    role="tree"
    aria-label="Sessions"
    aria-activedescendant={rows[cursor]?.key}
    tabindex={0}
    count={rows.length}
    rowHeight={ROW_HEIGHT}
    key={(index) => rows[index]?.key}
    {onkeydown}
  >
    {#snippet row(index)}
      {const row = $derived(rows[index])}
      {#if row}
        <SessionTreeRow
          {row}
          selected={row.key === activeKey}
          atCursor={index === cursor}
          onchoose={() => choose(row)}
          ontoggle={() => toggle(row)}
          onmenu={(event) => showMenu(event, row)}
        />
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .tree {
    flex: 1;
    min-height: 0;
    padding-top: 6px;
  }
  .tree > :global(*) {
    height: 100%;
    padding-inline: 6px;
    outline: none;
  }
</style>
