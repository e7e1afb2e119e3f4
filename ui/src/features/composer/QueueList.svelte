<!-- @component The messages that wait for the running turn to end. -->
<script lang="ts">
  import { CornerDownRight, Pencil, X } from 'lucide';
  import type { Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { focusComposer } from '../../core/focus';
  import { reportFailure } from '../../core/toasts.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { counted } from '../../kit/words';
  import { whyUnsupported } from './choices/offers.svelte';
  import { queues } from './queues';
  import { draftOf } from './draft.svelte';
  import Tray from './Tray.svelte';

  let { session: owner }: { session: Session } = $props();

  const PREVIEW_LENGTH = 500;
  const session = $derived(owner.id);
  const queue = $derived(queues.get(session));
  const ahead = $derived(owner.turnStartedAt === null ? 'the check' : 'this turn');
  const noSteering = $derived(whyUnsupported(owner, 'steer'));

  async function edit(id: number) {
    const draft = draftOf(session);
    await call('take_queued', { session, id }).then((taken) => draft.restore(taken), reportFailure);
    focusComposer();
  }
</script>

{#if queue?.messages.length}
  <Tray label="Queued messages">
    <header>
      <small>
        {counted(queue.messages.length, 'message')}
        {queue.paused ? 'paused until you resume' : `queued for the end of ${ahead}`}
      </small>
      {#if queue.paused}
        <button class="button" onclick={() => attempt('resume_queue', { session })}>Resume</button>
      {/if}
    </header>
    <ol>
      {#each queue.messages as { id, message, steering } (id)}
        {const preview = $derived((message.typed ?? message.text).slice(0, PREVIEW_LENGTH))}
        <li>
          <Icon icon={CornerDownRight} size={12} />
          <span class="truncate selectable" dir="auto" title={preview}>{preview}</span>
          {#if message.images.length}<i>{counted(message.images.length, 'image')}</i>{/if}
          {#if steering}
            <i>Steering…</i>
          {:else if owner.turnStartedAt !== null && !message.task}
            <button
              class="button quiet"
              title={noSteering ?? 'Add it to the running turn'}
              disabled={!!noSteering}
              onclick={() => attempt('steer_queued', { session, id })}
            >
              Steer
            </button>
          {/if}
          <IconButton
            name="Edit queued message"
            icon={Pencil}
            size={12}
            title="Take it back to edit"
            disabled={!!steering}
            onclick={() => edit(id)}
          />
          <IconButton
            name="Remove from queue"
            icon={X}
            size={12}
            disabled={!!steering}
            onclick={() => attempt('remove_queued', { session, id })}
          />
        </li>
      {/each}
    </ol>
  </Tray>
{/if}
