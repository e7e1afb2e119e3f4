<!-- @component The files that an undo leaves alone, each with its reason. -->
<script lang="ts">
  import type { UntouchedFile } from '../../contract';
  import Revealed from '../../kit/Revealed.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { counted } from '../../kit/words';
  import { whyUntouched } from '../words';

  let { files, count = files.length }: { files: UntouchedFile[]; count?: number } = $props();
</script>

{#if count}
  <section aria-label="Left untouched">
    <strong>{counted(count, 'file')} left untouched</strong>
    <VirtualList style="max-height: 132px" count={files.length} rowHeight={22}>
      {#snippet row(index)}
        {const file = $derived(files[index])}
        {#if file}
          <p title="{file.path}: {whyUntouched(file)}">
            <code class="truncate"><Revealed text={file.path} /></code>
            <small class="truncate muted">{whyUntouched(file)}</small>
          </p>
        {/if}
      {/snippet}
    </VirtualList>
  </section>
{/if}

<style>
  strong {
    color: var(--yellow);
  }
  p {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
</style>
