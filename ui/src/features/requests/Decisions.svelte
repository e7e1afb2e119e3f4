<script lang="ts">
  import type { Answer, Request } from '../../contract';
  import Revealed from '../../kit/Revealed.svelte';
  import { furtherDecisions, offersOf, ruleText } from './wording';

  let { request, onanswer }: { request: Request; onanswer: (answer: Answer) => void } = $props();

  const offers = $derived(offersOf(request));
</script>

{#if request.type === 'command' && request.rule && offers.includes('always')}
  <p class="indented muted">
    “Always allow” adds a lasting rule for commands that start with
    <code class="verbatim"><Revealed text={ruleText(request.rule)} /></code>
  </p>
{:else if request.type === 'form' && offers.includes('always')}
  <p class="indented muted">“Always allow” is saved in Codex's <code>config.toml</code>.</p>
{/if}
<div class="indented buttons">
  {#if offers.includes('approve')}
    <button class="button primary" onclick={() => onanswer({ type: 'approve' })}>Approve</button>
  {/if}
  <button class="button" onclick={() => onanswer({ type: 'decline' })}>Decline</button>
  {#each furtherDecisions(request) as { label, answer } (label)}
    <button class="button quiet" onclick={() => onanswer(answer)}>{label}</button>
  {/each}
</div>

<style>
  p {
    font-size: var(--text-small);
  }
  code {
    color: var(--text);
  }
</style>
