<!-- @component A changed file in one line, for a flex row. -->
<script lang="ts">
  import type { ChangedFile } from '../contract';
  import LineCounts from '../diff/LineCounts.svelte';
  import Revealed from '../kit/Revealed.svelte';
  import KindMark from './KindMark.svelte';
  import { describeChange, hasDiff } from './words';

  let { file, note }: { file: ChangedFile; note?: string } = $props();

  const name = $derived(file.renamedFrom ? `${file.renamedFrom} → ${file.path}` : file.path);
  const facts = $derived([describeChange(file), note].filter(Boolean).join(' · '));
</script>

<KindMark kind={file.kind} />
<code class="truncate" title={name}><Revealed text={name} /></code>
<small class="truncate muted" title={facts}>{facts}</small>
{#if hasDiff(file)}<LineCounts added={file.added} removed={file.removed} />{/if}

<style>
  small {
    flex: 1 100 auto;
    text-align: right;
  }
  small + :global(*) {
    white-space: nowrap;
  }
</style>
