<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { openActionMenu } from '../../core/actions/menu';
  import type { Action, Target } from '../../core/actions/registry';
  import { attempt } from '../../core/attempt';
  import { sessions, untilKnown } from '../../core/sessions/sessions.svelte';
  import { showSession } from '../../core/sessions/show';
  import { isMenuKey } from '../../kit/menu.svelte';
  import { matches } from '../../kit/shortcut';
  import { treeKey } from '../../kit/tree';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { compareAttempts, groupMenu } from '../attempts/actions';
  import { rename } from '../sessions/actions';
  import { expanded } from './expanded.svelte';
  import { listings, listThreads, sessionFor } from './listed.svelte';
  import { sessionMenu, workspaceMenu } from './menus';
  import SessionTreeRow from './SessionTreeRow.svelte';
  import {
    groupKeyOf,
    ROW_HEIGHT,
    sessionKey,
    topsOf,
    treeRows,
    workspaceKey,
    type TreeRow,
  } from './tree';

  let list: VirtualList;
  const rows = $derived(
    treeRows(sessions.workspaces, sessions.byId.values(), expanded.keys, listings),
  );
  /** A collapsed group stands for each of its attempts, or of its scheduled runs. */
  const activeKey = $derived.by(() => {
    const { activeId, active } = sessions;
    if (activeId === null) return '';
    const group = active && groupKeyOf(active);
    return group && !expanded.keys.has(group) && indexOf(group) >= 0 ? group : sessionKey(activeId);
  });
  /** The row that the keyboard is on. It goes back to the active session when that changes. */
  let cursorKey = $derived(activeKey);
  const cursor = $derived(Math.max(0, indexOf(cursorKey)));

  /** The tree first shows as it was left. From then on it opens where the user goes. */
  let isFirst = true;
  /** Listing a workspace's threads starts its Codex, so it waits until the user turns to it. */
  const visited = new SvelteSet<number>();

  $effect(() => {
    const [workspace, key] = [sessions.selectedWorkspace, activeKey];
    untrack(() => {
      if (workspace !== null) {
        const own = workspaceKey(workspace);
        if (!isFirst || !expanded.isDecided(own)) expanded.set(own, true);
        visited.add(workspace);
      }
      isFirst = false;
      if (key) list.reveal(cursor);
    });
  });

  const unfolded = $derived(
    sessions.workspaces
      .map(({ id }) => id)
      .filter((id) => visited.has(id) && expanded.keys.has(workspaceKey(id))),
  );
  let asked: number[] = [];

  $effect(() => {
    const fresh = unfolded.filter((id) => !asked.includes(id));
    asked = unfolded;
    untrack(() => listLatest(fresh));
  });

  function listLatest(workspaces: number[]) {
    for (const workspace of workspaces) listThreads(workspace, 'latest');
  }

  function indexOf(key: string) {
    return rows.findIndex((row) => row.key === key);
  }

  function moveTo(wanted: number) {
    const index = Math.max(0, Math.min(rows.length - 1, wanted));
    cursorKey = rows[index]?.key ?? '';
    list.reveal(index);
  }

  function toggle({ key, workspace }: TreeRow) {
    expanded.set(key, !expanded.keys.has(key));
    visited.add(workspace.id);
  }

  /** Runs `use` on a row's session, which a listed thread gets only now. */
  async function withSession(row: TreeRow, use: (target: Required<Target>) => unknown) {
    const workspace = row.workspace.id;
    if (row.type === 'session') return use({ workspace, session: row.session.id });
    const session = row.type === 'thread' && (await sessionFor(workspace, row.thread.id));
    if (!session) return;
    await untilKnown(session);
    cursorKey = sessionKey(session);
    use({ workspace, session });
  }

  /** The cursor stays where it is, on the first of the threads that take the row's place. */
  async function listMore({ key, workspace, listing }: TreeRow & { type: 'more' }) {
    const index = indexOf(key);
    await listThreads(workspace.id, listing.next ? 'older' : 'latest');
    if (cursorKey === key && !listings.get(workspace.id)?.failure) moveTo(index);
  }

  function choose(row: TreeRow) {
    const workspace = row.workspace.id;
    cursorKey = row.key;
    if (row.type === 'closed' || row.type === 'scheduled') return toggle(row);
    if (row.type === 'attempts') return compareAttempts.run({ session: row.first.id });
    if (row.type === 'more') return listMore(row);
    if (row.type !== 'workspace') return withSession(row, ({ session }) => showSession(session));
    expanded.set(row.key, true);
    attempt('select_workspace', { workspace });
  }

  function showMenu(row: TreeRow, event?: MouseEvent) {
    event?.preventDefault();
    const open = (groups: Action[][], target: Target) => {
      const key = target.session ? sessionKey(target.session) : row.key;
      const at = event ?? document.getElementById(key) ?? document.getElementById(row.key);
      if (at) openActionMenu(at, groups, target);
    };
    if (row.type === 'workspace') {
      const workspace = row.workspace.id;
      open(workspaceMenu(workspace), { workspace });
    } else if (row.type === 'attempts') open(groupMenu, { session: row.first.id });
    else withSession(row, (target) => open(sessionMenu(target.session), target));
  }

  function onkeydown(event: KeyboardEvent) {
    const row = rows[cursor];
    if (!row) return;
    const isOpen = 'expanded' in row ? row.expanded : undefined;
    const keys: Record<string, () => unknown> = {
      Rename: () => withSession(row, rename.run),
      ContextMenu: () => showMenu(row),
    };
    const acts = { moveTo, toggle: () => toggle(row), choose: () => choose(row) };
    const own = matches(rename.shortcut, event) ? 'Rename' : event.key;
    const key = isMenuKey(event) ? 'ContextMenu' : own;
    const run = keys[key] ?? treeKey(key, { rows, cursor, isOpen, ...acts });
    if (!run) return;
    event.preventDefault();
    run();
  }
</script>

<svelte:window onfocus={() => listLatest(unfolded)} />

<div class="tree">
  <VirtualList
    bind:this={list}
    role="tree"
    aria-label="Sessions"
    aria-activedescendant={rows[cursor]?.key}
    tabindex={0}
    count={rows.length}
    rowHeight={ROW_HEIGHT}
    tops={topsOf(rows)}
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
          onmenu={(event) => showMenu(row, event)}
        />
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .tree {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding-top: 6px;
  }
  .tree > :global(*) {
    flex: 1;
    padding-inline: 6px;
    outline: none;
  }
</style>
