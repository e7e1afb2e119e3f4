<!-- @component How many files and lines a list has, at the end of a flex row. -->
<script lang="ts">
  import type { ChangedFile } from '../../contract';
  import { counted } from '../../kit/words';
  import LineCounts from '../diff/LineCounts.svelte';

  let { files }: { files: ChangedFile[] } = $props();

  const sum = (key: 'added' | 'removed') => files.reduce((total, file) => total + file[key], 0);
</script>

{#if files.length}
  <small class="muted">
    {counted(files.length, 'file')}
    <LineCounts added={sum('added')} removed={sum('removed')} />
  </small>
{/if}

<style>
  small {
    margin-left: auto;
    white-space: nowrap;
  }
</style>
