<!-- @component The find bar, while it is open on this transcript. -->
<script lang="ts" module>
  import { preload } from '../../kit/lazy.svelte';

  const load = preload(() => import('./FindBar.svelte'));
</script>

<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Transcript } from '../../core/transcript/transcript.svelte';
  import { finding } from './finding.svelte';

  const props: { transcript: Transcript } = $props();
  const transcript = untrack(() => props.transcript);

  onDestroy(() => {
    if (finding.request?.session === transcript.session) finding.request = undefined;
  });
</script>

{#if finding.request?.session === transcript.session}
  {#await load() then { default: FindBar }}
    {#key finding.request}<FindBar {transcript} start={finding.request?.spot} />{/key}
  {/await}
{/if}
