<!-- @component One scope's changes, kept up with the disk. Neither of its props may change. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ChangeScope } from '../../contract';
  import { call } from '../../core/bridge';
  import { coalesced, SNAPSHOT_REST_MS } from '../../core/coalesced';
  import { onDiskChange } from '../../core/disk';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import { counted } from '../../kit/words';
  import DiffList from './DiffList.svelte';
  import { Review } from './review.svelte';
  import Toolbar from './Toolbar.svelte';
  import { changesView } from './view.svelte';

  const props: { session: number; scope: ChangeScope } = $props();
  const { session, scope } = untrack(() => ({ ...props }));

  const EMPTY = {
    latest: 'When a turn changes files, by patch or by command, their diffs show here.',
    turn: 'This turn changed nothing.',
    since: 'Nothing has changed since the last turn ended.',
    session: "Nothing has changed since this session's first message.",
    uncommitted: 'Everything is committed.',
  };

  const review = new Review(session, scope);
  const turnStart = $derived(sessions.byId.get(session)?.turnStartedAt);
  /** How many files were written after the last turn, by the user or by a command that outlived it. */
  let since = $state(0);

  const keepUp = coalesced(async () => {
    if (!review.list?.turn) await review.refresh();
    if (!review.list?.turn) return;
    const files = call('changed_files', { session, scope: { type: 'since' } });
    // The Since scope itself shows why it cannot be listed.
    since = (await files.catch(() => [])).length;
  }, SNAPSHOT_REST_MS);

  $effect(() => onDiskChange(keepUp));
  $effect(() => {
    void turnStart;
    untrack(async () => {
      since = 0;
      if (scope.type !== 'turn' || !review.list) await review.refresh();
      if (review.list?.turn) keepUp();
    });
  });
</script>

<Toolbar {review} {scope} />
{#if review.list?.patchesOnly}
  <small>There is no snapshot, so this is Codex's own diff, of its patches only.</small>
{:else if since}
  <small>
    {counted(since, 'file')} changed since the last turn ended.
    <button onclick={() => changesView.choose({ type: 'since' })}>Show</button>
  </small>
{/if}
{#if review.failure}
  <EmptyState title="These changes cannot be shown">
    {review.failure}
    <button class="button" onclick={() => review.refresh()}>Try again</button>
  </EmptyState>
{:else if !review.list}
  <EmptyState title="Comparing…"><Spinner /></EmptyState>
{:else if review.sections.length === 0}
  <EmptyState title="No changes">{EMPTY[scope.type]}</EmptyState>
{:else}
  <DiffList {review} />
{/if}

<style>
  small {
    padding: var(--s1) var(--s3);
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--yellow) 8%, var(--page));
  }
  small button {
    color: var(--accent);
    font-weight: 500;
  }
</style>
