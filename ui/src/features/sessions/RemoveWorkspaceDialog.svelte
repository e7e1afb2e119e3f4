<!-- @component Asks before removing a workspace whose Codex is at work. -->
<script lang="ts">
  import { attempt } from '../../core/attempt';
  import { hostOf, isOffline } from '../../core/hosts/hosts.svelte';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';

  let { workspace }: { workspace: number } = $props();

  function confirm() {
    attempt('remove_workspace', { workspace });
    closeDialog();
  }
</script>

<Dialog title="Remove the workspace?">
  <p>
    This stops the work that is running in <strong>
      {sessions.workspaceWith(workspace)?.name}
    </strong>. Nothing is deleted: add the folder again, and its sessions come back.
  </p>
  {#if isOffline(workspace)}
    <p class="muted">
      {hostOf(workspace)?.name} is not connected, so the work goes on until it is. If this is its last
      workspace, the host is forgotten and the work runs to its end.
    </p>
  {/if}
  {#snippet footer()}
    <CancelButton />
    <button class="button danger" onclick={confirm}>Stop and remove</button>
  {/snippet}
</Dialog>
