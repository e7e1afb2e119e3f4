<!-- @component A request that a model decided in the user's place. -->
<script lang="ts">
  import { ShieldCheck, ShieldX } from 'lucide';
  import type { Verdict } from '../../../contract';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import Revealed from '../../../kit/Revealed.svelte';
  import { scrollable } from '../../../kit/scrollable';

  let { entry, content }: BlockProps<'auto-review'> = $props();

  const TITLES: Record<Verdict, string> = {
    pending: 'Auto-review of a request',
    approved: 'Auto-review approved a request',
    denied: 'Auto-review denied a request',
    timedOut: 'Auto-review ran out of time, so the request was denied',
    aborted: 'Auto-review was cut short',
  };
  const { action, verdict, risk, rationale } = $derived(content.review);
  const refused = $derived(verdict === 'denied' || verdict === 'timedOut');
</script>

<div class="step" style:--tone={refused ? 'var(--yellow)' : undefined}>
  <Disclosure
    key="{entry.id}:step"
    icon={verdict === 'approved' ? ShieldCheck : ShieldX}
    state={entry.block.state}
    startsOpen={refused}
  >
    {#snippet title()}{TITLES[verdict]}{/snippet}
    {#snippet facts()}{risk ? `${risk} risk` : ''}{/snippet}
    <pre class="indented verbatim code" {@attach scrollable}><Revealed text={action} /></pre>
    {#if rationale || refused}
      <p class="indented verbatim">
        {[rationale, refused && 'To allow it, say so in a message.'].filter(Boolean).join(' ')}
      </p>
    {/if}
  </Disclosure>
</div>

<style>
  pre {
    max-height: 100px;
    overflow: hidden auto;
  }
</style>
