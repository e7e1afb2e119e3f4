<!-- @component The files that an undo leaves alone or cannot bring back, each with its reason. -->
<script lang="ts">
  import type { UntouchedFile } from '../../contract';
  import Revealed from '../../kit/Revealed.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { counted } from '../../kit/words';
  import { whyUntouched } from '../diff/words';

  type Props = { files: UntouchedFile[]; count?: number; areGone?: boolean };

  let { files, count = files.length, areGone }: Props = $props();
</script>

{#if count}
  <section aria-label={areGone ? 'Cannot be restored' : 'Left untouched'}>
    <strong class={{ gone: areGone }}>
      {counted(count, 'file')}
      {areGone ? 'cannot be restored' : 'left untouched'}
    </strong>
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
  .gone {
    color: var(--red);
  }
  p {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
</style>
