<!-- @component One uncommitted file: its heading, and whatever there is to choose in it. -->
<script lang="ts">
  import type { CommitFile, CommitView } from '../../contract';
  import EmptyState from '../../kit/EmptyState.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import LineCounts from '../diff/LineCounts.svelte';
  import FileLink from '../links/FileLink.svelte';
  import Check from './Check.svelte';
  import type { CommitDraft } from './draft.svelte';
  import FileLines from './FileLines.svelte';
  import { nameOf, WHOLE } from './words';

  type Props = { draft: CommitDraft; view: CommitView; file: CommitFile; index: number };
  let { draft, view, file, index }: Props = $props();

  const { selection, session } = $derived(draft);
  const { path, kind, added, removed } = $derived(file.file);
  const isInRoot = $derived(!view.place.inWorkspace && !path.startsWith('../'));
</script>

<header>
  <code class="truncate selectable">
    {#if isInRoot && kind !== 'deleted'}
      {#key path}<FileLink {session} {path} />{/key}
    {:else}<Revealed text={path} />{/if}
  </code>
  {#if added + removed}<LineCounts {added} {removed} />{/if}
</header>
{#if file.conflict === 'marked'}
  <p class="failure">It still has conflict markers. Settle them in the editor, or ask Codex to.</p>
{:else if file.conflict}
  <p class="muted">
    Committing it settles its conflict as the file is now. What it lacks of the other side is left
    out.
  </p>
{/if}
{#each file.parts.slice(0, 2) as part (part.key)}
  {const name = $derived(nameOf(file, part))}
  {#if name}
    <label>
      <Check
        disabled={file.isRequired}
        coverage={selection.coverage(file, [part])}
        onchoose={() => selection.togglePart(file, part)}
      />
      <span class="truncate">{name}</span>
    </label>
  {/if}
{/each}
{#if file.whole}
  <EmptyState title={WHOLE[file.whole].title}>{WHOLE[file.whole].why}</EmptyState>
{:else if added + removed === 0}
  <EmptyState title="No lines changed">
    {kind === 'created' || kind === 'deleted' ? 'The file is empty.' : 'Its text is as it was.'}
  </EmptyState>
{:else}
  {#key file}<FileLines view={view.id} {index} {file} {selection} />{/key}
{/if}

<style>
  header,
  label,
  p {
    display: flex;
    flex: none;
    gap: var(--s2);
    align-items: center;
    padding: var(--s1) var(--s3) var(--s1) 10px;
    border-bottom: 1px solid var(--border);
  }
  header {
    justify-content: space-between;
    height: var(--bar);
    white-space: nowrap;
  }
</style>
