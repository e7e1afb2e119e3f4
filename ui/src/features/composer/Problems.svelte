<!-- @component Why the draft was not sent. -->
<script lang="ts">
  import type { DraftProblem } from '../../contract';
  import { describe } from '../../kit/shortcut';
  import { SEND_ANYWAY } from './keys';

  let { problems, onoverrule }: { problems: DraftProblem[]; onoverrule: () => void } = $props();
</script>

<div role="alert">
  <ul>
    {#each problems as { text, message } (text)}
      <li class="selectable"><span class="failure">{text}</span> {message}</li>
    {/each}
  </ul>
  <button class="button" aria-label="Send anyway" onclick={onoverrule}>
    Send anyway {#if SEND_ANYWAY.shortcut}<kbd>{describe(SEND_ANYWAY.shortcut)}</kbd>{/if}
  </button>
</div>

<style>
  div {
    display: flex;
    gap: var(--s3);
    align-items: center;
    padding: var(--s2) var(--s2) var(--s2) var(--s3);
    border-bottom: 1px solid var(--border);
  }
  ul {
    flex: 1;
    max-height: 20vh;
    padding: 0;
    overflow: auto;
    font-size: var(--text-small);
    list-style: none;
  }
  span {
    margin-right: var(--s1);
    font-weight: 600;
  }
</style>
