<!-- @component One scope's changes, kept up with the disk. Neither of its props may change. -->
<script lang="ts">
  import { MessageSquare } from 'lucide';
  import { untrack } from 'svelte';
  import type { ChangeScope } from '../../contract';
  import { call } from '../../core/bridge';
  import { coalesced, SNAPSHOT_REST_MS } from '../../core/coalesced';
  import { onDiskChange } from '../../core/disk';
  import { focusComposer } from '../../core/focus';
  import { sidePane } from '../../core/panes/panes.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { reportFailure } from '../../core/toasts.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import Icon from '../../kit/Icon.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import { counted } from '../../kit/words';
  import { comments } from './comments.svelte';
  import DiffList from './DiffList.svelte';
  import FileList from './FileList.svelte';
  import { findingsToday } from './findings';
  import { Notes } from './notes.svelte';
  import { fileList, ignoreWhitespace, sideBySide } from './options';
  import Redo from './Redo.svelte';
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
    branch: 'This branch has nothing that its base branch lacks.',
    against: 'The two have the same files.',
  };

  const review = new Review(session, scope);
  const notes = new Notes(session);
  /** Differs after each start and each end of a turn, even if one frame brings both. */
  const turnPhase = $derived.by(() => {
    const { turnStartedAt, workedMs } = sessions.byId.get(session) ?? {};
    return `${turnStartedAt} ${workedMs}`;
  });
  const options = $derived(`${sideBySide.value} ${ignoreWhitespace.value}`);
  const waiting = $derived(comments.get(session)?.length);
  /** How many files were written after the last turn, by the user or by a command that outlived it. */
  let since = $state(0);

  const keepUp = coalesced(async () => {
    if (review.list?.turn) await review.findUndone();
    else await review.refresh();
    await findFindings();
    if (!review.list?.turn) return;
    const files = call('changed_files', { session, scope: { type: 'since' } });
    // The Since scope itself shows why it cannot be listed.
    since = (await files.catch(() => [])).length;
  }, SNAPSHOT_REST_MS);

  const findFindings = coalesced(async () => {
    // An earlier turn's diff has other lines than there are today.
    const isEarlier = scope.type === 'turn' && scope.block !== review.turns[0]?.block;
    const found = review.list && !isEarlier && (await findingsToday(session).catch(reportFailure));
    notes.findings = found || [];
  });

  $effect(() => onDiskChange(keepUp));
  $effect(() => review.refreshOnReconnection());
  $effect(() => {
    void options;
    untrack(() => review.list && (review.arrange(), review.findUndone()));
  });
  $effect(() => {
    void turnPhase;
    untrack(async () => {
      since = 0;
      if (scope.type !== 'turn' || !review.list) await review.refresh();
      if (review.list?.turn) keepUp();
      else findFindings();
    });
  });

  // Coming back from a preview, or from another session, finds the file that was being read.
  const name = $derived(review.list && JSON.stringify([session, scope, review.list.turn]));
  $effect(() => {
    const key = name;
    if (!key) return;
    untrack(() => (changesView.path ??= changesView.places.get(key)));
    $effect(() => {
      if (review.current === review.sections[0]?.file.path) changesView.places.delete(key);
      else if (review.current !== undefined) changesView.places.set(key, review.current);
    });
  });

  // A file that is asked for shows, whatever the filter.
  $effect(() => {
    const path = changesView.path;
    if (path === undefined || review.sections.some(({ file }) => file.path === path)) return;
    if (review.list?.files.some((file) => file.path === path)) review.filter = '';
    else if (review.list) changesView.path = undefined;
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
<div class="review">
  {#if review.failure}
    <EmptyState title="These changes cannot be shown">
      {review.failure}
      <button class="button" onclick={() => review.refresh()}>Try again</button>
    </EmptyState>
  {:else if !review.list}
    <EmptyState title="Comparing…"><Spinner /></EmptyState>
  {:else if review.list.files.length === 0}
    <EmptyState title="No changes">{EMPTY[scope.type]}</EmptyState>
  {:else}
    <div class="panes">
      {#if fileList.value || review.filter}<FileList {review} {notes} />{/if}
      <div class="main">
        {#if review.sections.length}
          <DiffList {review} {notes} />
        {:else}
          <EmptyState title="No file matches">
            <button class="button" onclick={() => (review.filter = '')}>Clear the filter</button>
          </EmptyState>
        {/if}
      </div>
    </div>
  {/if}
  {#if scope.type !== 'turn' && scope.type !== 'latest'}<Redo {session} verb={review.verb} />{/if}
  {#if waiting && sidePane.fills}
    <section class="strip" aria-label="Waiting comments">
      <Icon icon={MessageSquare} size={12} />
      <span class="truncate fill">
        <b>{counted(waiting, 'comment')}</b> will go with your next message
      </span>
      <button class="button primary" onclick={focusComposer}>Write message</button>
    </section>
  {/if}
</div>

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
  .review,
  .panes,
  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .review {
    container: review / inline-size;
  }
  @container review (width >= 640px) {
    .panes {
      flex-direction: row;
    }
  }
  .review > :global(.strip) {
    padding: 6px var(--s2) 6px var(--s3);
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
</style>
