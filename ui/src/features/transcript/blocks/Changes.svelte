<script lang="ts">
  import { Pencil } from 'lucide';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import { counted } from '../../../kit/words';
  import LineCounts from '../../diff/LineCounts.svelte';
  import PatchedFiles from '../../diff/PatchedFiles.svelte';

  let { entry, content }: BlockProps<'changes'> = $props();

  const state = $derived(entry.block.state);
  const total = (side: 'added' | 'removed') =>
    content.files.reduce((sum, file) => sum + file[side], 0);
</script>

<div class="card">
  <Heading icon={Pencil} {state}>
    {state === 'done' ? 'Changed' : 'Changes to'}
    {counted(content.files.length, 'file')}
    {#snippet facts()}
      {#if content.files.length > 1}
        <LineCounts added={total('added')} removed={total('removed')} />
      {/if}
    {/snippet}
  </Heading>
  <PatchedFiles at={entry.at} files={content.files} />
</div>
