<!-- @component The diff of one file of the last preview. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import DiffLineView from '../diff/DiffLineView.svelte';
  import { settings } from '../settings/settings.svelte';

  let { session, file }: { session: number; file: number } = $props();

  const diff = new Resource(() => call('incoming_lines', { session, file }));
  const lines = $derived(diff.value ?? []);
</script>

{#if lines.length}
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
{:else}
  <p class={diff.failure ? 'failure' : 'muted'}>
    {diff.failure ?? (diff.value ? 'No lines to show: it is binary, empty or changes mode.' : '')}
  </p>
{/if}

<style>
  p {
    padding: var(--s2) var(--s3);
  }
</style>
