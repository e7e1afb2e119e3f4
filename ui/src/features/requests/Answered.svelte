<!-- @component A request for leave that no longer waits, as one line. -->
<script lang="ts">
  import { ShieldCheck, ShieldX } from 'lucide';
  import Disclosure from '../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../core/transcript/props';
  import Revealed from '../../kit/Revealed.svelte';
  import Subject from './Subject.svelte';
  import { outcomeOf, reasonOf, titleOf } from './wording';

  let { entry, content }: BlockProps<'approval'> = $props();

  const { request, files, answer } = $derived(content);
  const state = $derived(entry.block.state);
  const reason = $derived(reasonOf(request));
</script>

<!-- The command or the patch has a line of its own, so it shows here only once this is opened. -->
<div class="step">
  <Disclosure key="{entry.id}:step" icon={state === 'done' ? ShieldCheck : ShieldX}>
    {#snippet title()}{titleOf(content, false)}{/snippet}
    {#snippet facts()}{outcomeOf(state, answer)}{/snippet}
    {#if reason}<p class="indented verbatim"><Revealed text={reason} /></p>{/if}
    <Subject {request} waiting={false} />
    {#if files.length > 0}
      <p class="indented verbatim mono">{files.map(({ path }) => path).join(', ')}</p>
    {/if}
  </Disclosure>
</div>
