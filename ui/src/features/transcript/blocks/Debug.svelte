<script lang="ts">
  import { Bug } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import Details from './Details.svelte';

  let { entry, content }: BlockProps<'debug'> = $props();
</script>

<div class="step">
  <Disclosure key={String(entry.id)} icon={Bug}>
    {#snippet title()}<span class="muted">Other events (debug)</span>{/snippet}
    {#snippet facts()}{content.count}{/snippet}
    <div class="card inside"><Details at={entry.at} version={content.count} /></div>
  </Disclosure>
</div>
