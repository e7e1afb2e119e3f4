<script lang="ts">
  import type { Session } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { titleOf } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import ThreadOption from './ThreadOption.svelte';

  let { session }: { session: Session } = $props();

  const work = new Work();
  let withThread = $state(false);

  async function remove() {
    const args = { session: session.id };
    if (withThread) await call('delete_thread', args);
    await call('delete_session', args);
  }
</script>

<Dialog title="Delete from Lectern">
  <p>
    This removes the transcript of <strong>{titleOf(session)}</strong>, with its outputs, its
    attachments and its search entries. It cannot be undone.
  </p>
  <p class="muted">Your files stay as they are.</p>
  <ThreadOption {session} bind:checked={withThread}>
    Delete its thread from Codex too. Otherwise Codex keeps it, and Lectern no longer lists it.
  </ThreadOption>
  {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton />
    <button
      class="button danger"
      disabled={!!work.doing}
      onclick={() => work.run('Deleting…', remove(), closeDialog)}
    >
      Delete
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
  p + p {
    margin-top: var(--s2);
  }
</style>
