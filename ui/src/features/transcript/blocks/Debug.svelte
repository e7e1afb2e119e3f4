<script lang="ts">
  import { Bug } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import Details from './Details.svelte';

  let { entry, content }: BlockProps<'debug'> = $props();
</script>

<div class="bare">
  <Disclosure key={String(entry.id)} icon={Bug}>
    {#snippet title()}<span class="muted">Other events (debug)</span>{/snippet}
    {#snippet facts()}{content.count}{/snippet}
    <Details at={entry.at} version={content.count} />
  </Disclosure>
</div>
