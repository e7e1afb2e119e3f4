<!-- @component The messages that wait for the running turn to end. -->
<script lang="ts">
  import { CornerDownRight, X } from 'lucide';
  import { attempt } from '../core/attempt';
  import Icon from '../kit/Icon.svelte';
  import { counted } from '../kit/words';
  import { queues } from './composer.svelte';

  let { session }: { session: number } = $props();

  const PREVIEW_LENGTH = 500;
  const queue = $derived(queues.get(session));
</script>

{#if queue?.messages.length}
  <section aria-label="Queued messages">
    <header>
      <small>
        {counted(queue.messages.length, 'message')}
        {queue.paused ? 'paused until you resume' : 'queued for the end of this turn'}
      </small>
      {#if queue.paused}
        <button class="button" onclick={() => attempt('resume_queue', { session })}>Resume</button>
      {/if}
    </header>
    <ol>
      {#each queue.messages as { id, message } (id)}
        {const preview = $derived(message.text.slice(0, PREVIEW_LENGTH))}
        <li>
          <Icon icon={CornerDownRight} size={12} />
          <span class="truncate selectable" title={preview}>{preview}</span>
          <button
            class="icon-button"
            aria-label="Remove from queue"
            title="Remove from queue"
            onclick={() => attempt('remove_queued', { session, id })}
          >
            <Icon icon={X} size={12} />
          </button>
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  section {
    margin-inline: var(--s2);
    padding: var(--s1) var(--s1) var(--s1) var(--s3);
    border: 1px solid var(--border);
    border-bottom: 0;
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--inset);
    color: var(--muted);
  }
  header,
  li {
    display: flex;
    gap: var(--s2);
    align-items: center;
    min-height: 24px;
  }
  .button {
    height: 24px;
  }
  ol {
    max-height: 120px;
    padding: 0;
    overflow: hidden auto;
  }
  small,
  span {
    flex: 1;
  }
  span {
    color: var(--text);
  }
</style>
