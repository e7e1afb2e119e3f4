<!-- @component The review's list of diffs, read again whenever `version` changes. Its scope may not. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ChangedFile, ChangeScope } from '../../contract';
  import { coalesced, SNAPSHOT_REST_MS } from '../../core/coalesced';
  import { loadComments } from '../changes/comments.svelte';
  import DiffList from '../changes/DiffList.svelte';
  import { Notes } from '../changes/notes.svelte';
  import { Review } from '../changes/review.svelte';

  interface Props {
    session: number;
    scope: ChangeScope;
    version: string;
    /** Said if no file differs. */
    empty: string;
    onlist: (files: ChangedFile[]) => void;
  }

  let { session, scope, version, empty, onlist }: Props = $props();

  const review = untrack(() => new Review(session, scope, { isSplit: scope.type === 'against' }));
  const notes = untrack(() => new Notes(session));
  loadComments(notes.session);
  const keepUp = coalesced(() => review.refresh(), SNAPSHOT_REST_MS);

  $effect(() => {
    void version;
    untrack(keepUp);
  });
  $effect(() => review.refreshOnReconnection());
  $effect(() => onlist(review.list?.files ?? []));
</script>

<!-- The files may have been edited in another program. -->
<svelte:window onfocus={keepUp} />

<div>
  {#if review.failure}
    <p class="muted selectable">
      {review.failure}
      <button class="button" onclick={keepUp}>Try again</button>
    </p>
  {:else if review.sections.length}
    <DiffList {review} {notes} />
  {:else}
    <p class="muted">{review.list ? empty : 'Comparing…'}</p>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  /* A column has room for one number a line. */
  div :global(.diffs:not(.split)) {
    --indent: calc(4 * (var(--text-code) - 1px) + 1.5 * var(--text-code));
  }
  div :global(.both .line-number:first-child) {
    display: none;
  }
  p {
    padding: var(--s3);
  }
</style>
