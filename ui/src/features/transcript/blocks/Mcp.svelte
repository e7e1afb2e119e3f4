<script lang="ts">
  import { Plug } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import Details from './Details.svelte';

  let { entry, content }: BlockProps<'mcp'> = $props();

  const transcript = getTranscript();
  const key = $derived(`${entry.id}`);
  const state = $derived(entry.block.state);
  const failed = $derived(state === 'failed');
</script>

<div class="step">
  <Disclosure {key} icon={Plug} {state}>
    {#snippet title()}{content.server} <code>{content.tool}</code>{/snippet}
    <div class="card inside">
      <Details at={entry.at} version={state} labels={['Arguments', failed ? 'Error' : 'Result']} />
    </div>
  </Disclosure>
  {#if failed && content.summary && !transcript.isOpen(key)}
    <p class="indented truncate mono failure">{content.summary}</p>
  {/if}
</div>
