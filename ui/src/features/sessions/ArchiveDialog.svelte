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

  async function archive() {
    const args = { session: session.id };
    if (withThread) await call('archive_thread', args);
    await call('close_session', args);
  }
</script>

<Dialog title="Archive session">
  <p><strong>{titleOf(session)}</strong> moves under Closed, where you can still read it.</p>
  <ThreadOption {session} bind:checked={withThread}>
    Archive its thread in Codex too, so that Codex's other clients no longer list it. A new message
    brings it back.
  </ThreadOption>
  {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton />
    <button
      class="button primary"
      disabled={!!work.doing}
      onclick={() => work.run('Archiving…', archive(), closeDialog)}
    >
      Archive
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
