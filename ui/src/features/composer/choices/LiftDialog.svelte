<!-- @component Asks before a choice of access opens what the user's profile denies. -->
<script lang="ts">
  import CancelButton from '../../../core/progress/CancelButton.svelte';
  import Dialog from '../../../kit/Dialog.svelte';
  import { closeDialog } from '../../../kit/dialogs';

  type Props = { access: string; profile: string; lifts: string[]; confirm: () => unknown };

  let { access, profile, lifts, confirm }: Props = $props();

  function lift() {
    confirm();
    closeDialog();
  }
</script>

<Dialog title="Lift your denials?">
  <p>
    Your profile <strong>{profile}</strong> denies these paths. With <strong>{access}</strong>, this
    session's agent can read them.
  </p>
  <ul class="mono">
    {#each lifts as path (path)}<li>{path}</li>{/each}
  </ul>
  {#snippet footer()}
    <CancelButton />
    <button class="button danger" onclick={lift}>Lift denials</button>
  {/snippet}
</Dialog>

<style>
  ul {
    margin: var(--s2) 0 0;
    padding-left: var(--s4);
    overflow-wrap: anywhere;
  }
</style>
