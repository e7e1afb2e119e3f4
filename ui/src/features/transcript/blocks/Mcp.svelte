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

<div class="card">
  <Disclosure {key} icon={Plug} {state}>
    {#snippet title()}
      <span class="muted">{content.server}</span> <code>{content.tool}</code>
    {/snippet}
    <Details at={entry.at} version={state} labels={['Arguments', failed ? 'Error' : 'Result']} />
  </Disclosure>
  {#if content.summary && !transcript.isOpen(key)}
    <p class={['indented truncate mono', failed ? 'failure' : 'muted']}>{content.summary}</p>
  {/if}
</div>
