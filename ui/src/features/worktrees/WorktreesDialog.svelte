<!-- @component Every worktree, with its size and what removing it would lose. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { ListedWorktree, WorktreeContents } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call, callOn, messageOf } from '../../core/bridge';
  import { hosts, placeName } from '../../core/hosts/hosts.svelte';
  import { LOCAL, onHost } from '../../core/hosts/ids';
  import Unasked from '../../core/hosts/Unasked.svelte';
  import { Resource } from '../../core/resource.svelte';
  import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
  import { showSession } from '../../core/sessions/show';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog, openDialog } from '../../kit/dialogs';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { counted, sizeOf } from '../../kit/words';
  import RemoveDialog from './RemoveDialog.svelte';
  import { standingOf } from './standings.svelte';
  import StatusIcon from './StatusIcon.svelte';
  import { lossesOf, statusOf } from './words';

  let { reopen }: { reopen: () => void } = $props();

  const listed = new Resource(() => callOn(LOCAL, 'list_worktrees', {}));
  const remote = hosts.all.map((host) => ({
    host,
    list: new Resource(() => callOn(host.id, 'list_worktrees', {})),
  }));
  const all = $derived([listed, ...remote.map(({ list }) => list)].flatMap((it) => it.value ?? []));
  const unasked = $derived(remote.filter(({ list }) => list.failure).map(({ host }) => host));
  const isAwaited = $derived(remote.some(({ list }) => !list.value && !list.failure));
  /** By `keyOf`: what each holds, or why that cannot be told. */
  const found = new SvelteMap<string, WorktreeContents | string>();
  const bytes = $derived(
    [...found.values()].reduce((sum, it) => sum + (typeof it === 'string' ? 0 : it.bytes), 0),
  );

  // One at a time, since each reads a whole checkout.
  $effect(() => {
    const left = [...all];
    (async () => {
      for (const item of left) {
        if (untrack(() => found.has(keyOf(item)))) continue;
        const place = { workspace: item.workspace, folder: item.worktree.folder };
        found.set(keyOf(item), await call('inspect_worktree', place).catch(messageOf));
      }
    })();
    return () => (left.length = 0);
  });

  function keyOf({ workspace, worktree }: ListedWorktree) {
    return onHost(workspace, worktree.folder);
  }

  function open(session: number) {
    closeDialog();
    showSession(session);
  }

  function remove(item: ListedWorktree, { leftovers }: WorktreeContents) {
    const { workspace, worktree, sessions: own } = item;
    const [session, back] = [own[0], reopen];
    async function then(isRemoved: boolean) {
      if (isRemoved && session !== undefined) await attempt('close_session', { session });
      back();
    }
    openDialog(RemoveDialog, { workspace, worktree, leftovers, then });
  }
</script>

<Dialog title="Worktrees" width={760}>
  {#if !listed.value || (isAwaited && !all.length)}
    <p class={listed.failure ? 'failure' : 'muted'}>{listed.failure ?? 'Looking for worktrees…'}</p>
  {:else if !all.length}
    <EmptyState title="No worktrees">
      <p>“New session in a worktree” gives an agent a checkout of its own.</p>
    </EmptyState>
  {:else}
    <ul aria-label="Worktrees">
      {#each all as item (keyOf(item))}
        {const { folder, branch } = $derived(item.worktree)}
        {const session = $derived(sessions.byId.get(item.sessions[0] ?? 0))}
        {const contents = $derived(found.get(keyOf(item)))}
        {const held = $derived(typeof contents === 'string' ? undefined : contents)}
        {const losses = $derived(held ? lossesOf(held.leftovers) : [])}
        {const status = $derived(statusOf(standingOf(item)))}
        <li>
          <div class="about">
            <p class="name">
              {#if session}
                <button class="truncate" title="Open the session" onclick={() => open(session.id)}>
                  {titleOf(session)}
                </button>
              {:else}
                <span>No session</span>
              {/if}
              <code class="truncate muted" title={folder}>{branch}</code>
              <small class="muted">
                {placeName(sessions.workspaceWith(item.workspace))}{session?.closed
                  ? ' · closed'
                  : ''}
              </small>
            </p>
            <small class="muted">
              {#if typeof contents === 'string'}
                <span class="failure selectable">{contents}</span>
              {:else if held}
                {const kept = $derived(held.leftovers.unmerged.length)}
                {#if losses.length}
                  Removing it loses <b>{losses.join(', ')}</b>.
                {:else}
                  Removing it loses nothing.
                {/if}
                {kept ? `Its branch stays, with ${counted(kept, 'commit')}.` : ''}
              {:else}
                Looking through it…
              {/if}
            </small>
            {#if status}
              <small class="status muted" title={status.detail}>
                <StatusIcon {status} /><span class="truncate" aria-hidden="true">
                  {status.text}
                </span>
              </small>
            {/if}
          </div>
          <span class="size muted">{held ? sizeOf(held.bytes) : ''}</span>
          <button class="button" disabled={!held} onclick={() => held && remove(item, held)}>
            Remove…
          </button>
        </li>
      {/each}
    </ul>
    <small class="total muted">
      {counted(all.length, 'worktree')}{found.size === all.length
        ? `, ${sizeOf(bytes)} in all`
        : ''}
    </small>
  {/if}
  <Unasked hosts={unasked} so="the worktrees there are not listed" />
</Dialog>

<style>
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    display: flex;
    gap: var(--s4);
    align-items: center;
    padding-block: 10px;
    border-bottom: 1px solid var(--border);
  }
  li:first-child {
    padding-top: 0;
  }
  .about {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
  .name {
    display: flex;
    gap: var(--s2);
    align-items: baseline;
    white-space: nowrap;
  }
  .name > :first-child,
  b {
    color: var(--text);
    font-weight: 500;
  }
  .name button:hover {
    text-decoration: underline;
  }
  .status {
    display: flex;
    gap: var(--s1);
    align-items: center;
  }
  .size {
    font-variant-numeric: tabular-nums;
  }
  .total {
    display: block;
    padding-top: var(--s3);
  }
</style>
