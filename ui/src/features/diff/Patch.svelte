<script lang="ts">
  import type { BlockRef, PatchedFile } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { getTranscript } from '../../core/transcript/transcript.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { settings } from '../settings/settings.svelte';
  import DiffLineView from './DiffLineView.svelte';

  let { at, index, file }: { at: BlockRef; index: number; file: PatchedFile } = $props();

  const transcript = getTranscript();
  const sought = $derived(transcript.soughtIn(at.id));
  const lines = new Resource(
    () => call('patch_lines', { at, file: index }),
    () => JSON.stringify(file),
  );
</script>

{#if lines.value?.length}
  <VirtualList
    class="well lines code"
    role="group"
    aria-label="Diff of {file.path}"
    tabindex={0}
    count={lines.value.length}
    rowHeight={settings.codeRow}
    sought={sought?.part.type === 'diff' && sought.part.file === index ? sought : undefined}
  >
    {#snippet row(index)}
      {const line = $derived(lines.value?.[index])}
      {#if line}<DiffLineView {line} />{/if}
    {/snippet}
  </VirtualList>
{:else}
  <p class={['indented', lines.failure ? 'failure' : 'muted']}>
    {lines.failure ?? (lines.value ? 'No lines changed.' : 'Loading…')}
  </p>
{/if}
