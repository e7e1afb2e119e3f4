<script lang="ts">
  import type { Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { titleOf } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';

  let { session }: { session: Session } = $props();

  function confirm() {
    attempt('delete_session', { session: session.id });
    closeDialog();
  }
</script>

<Dialog title="Delete from Lectern">
  <p>
    This removes the transcript of <strong>{titleOf(session)}</strong>, with its outputs, its
    attachments and its search entries. It cannot be undone.
  </p>
  <p class="muted">
    Your files stay as they are. Codex keeps its own copy of the thread, which Lectern no longer
    lists.
  </p>
  {#snippet footer()}
    <CancelButton />
    <button class="button danger" onclick={confirm}>Delete</button>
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
