<!-- @component The files of a preview, and the diff of the chosen one. -->
<script lang="ts">
  import type { IncomingFile } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import DiffLineView from '../diff/DiffLineView.svelte';
  import LineCounts from '../diff/LineCounts.svelte';
  import { settings } from '../settings/settings.svelte';

  let { session, files }: { session: number; files: IncomingFile[] } = $props();

  let chosen = $state(0);
  const diff = new Resource(() => call('incoming_lines', { session, file: chosen }));
  const lines = $derived(diff.value ?? []);
</script>

<div class="frame">
  <VirtualList class="files" role="group" aria-label="Files" count={files.length} rowHeight={26}>
    {#snippet row(index)}
      {const file = $derived(files[index])}
      {#if file}
        <button aria-pressed={index === chosen} onclick={() => (chosen = index)}>
          <code class="truncate"><Revealed text={file.path} /></code>
          <small class="muted">{file.isNew ? 'Added' : file.isDeleted ? 'Deleted' : ''}</small>
          <LineCounts added={file.added} removed={file.removed} />
        </button>
      {/if}
    {/snippet}
  </VirtualList>
  {#if lines.length}
    {#key lines}
      <VirtualList
        class="lines code"
        aria-label="Diff"
        tabindex={0}
        count={lines.length}
        rowHeight={settings.codeRow}
      >
        {#snippet row(index)}
          {#if lines[index]}<DiffLineView line={lines[index]} />{/if}
        {/snippet}
      </VirtualList>
    {/key}
  {:else}
    <p class={diff.failure ? 'failure' : 'muted'}>
      {diff.failure ?? (diff.value ? 'No lines to show: it is binary, empty or changes mode.' : '')}
    </p>
  {/if}
</div>

<style>
  .frame {
    margin-top: var(--s3);
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--page);
  }
  .frame > :global(.files) {
    max-height: 157px;
    border-bottom: 1px solid var(--border);
    background: var(--inset);
  }
  .frame > :global(.lines) {
    max-height: 36vh;
  }
  button {
    display: flex;
    gap: var(--s2);
    align-items: center;
    width: 100%;
    padding-inline: var(--s2);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    background: var(--selected);
  }
  code {
    flex: 1;
  }
  p {
    padding: var(--s3);
  }
</style>
