<script lang="ts">
  import type { Answer, Request } from '../../contract';
  import Revealed from '../../kit/Revealed.svelte';
  import { furtherDecisions, ruleText } from './wording';

  let { request, onanswer }: { request: Request; onanswer: (answer: Answer) => void } = $props();
</script>

<div class="indented buttons">
  <button class="button primary" onclick={() => onanswer({ type: 'approve' })}>Approve</button>
  <button class="button" onclick={() => onanswer({ type: 'decline' })}>Decline</button>
  {#each furtherDecisions(request) as { label, answer } (label)}
    <button class="button quiet" onclick={() => onanswer(answer)}>{label}</button>
  {/each}
</div>
{#if request.type === 'command' && request.rule}
  <div class="indented rule">
    <button class="button" onclick={() => onanswer({ type: 'always' })}>Always allow</button>
    <small class="muted">
      Adds a lasting rule for commands that start with
      <code class="verbatim"><Revealed text={ruleText(request.rule)} /></code>
    </small>
  </div>
{/if}

<style>
  .rule {
    display: flex;
    gap: 10px;
    align-items: baseline;
  }
  code {
    color: var(--text);
  }
</style>
