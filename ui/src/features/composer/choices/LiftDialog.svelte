<!-- @component Asks before a choice of access opens what the user's profiles deny. -->
<script lang="ts">
  import CancelButton from '../../../core/progress/CancelButton.svelte';
  import Dialog from '../../../kit/Dialog.svelte';
  import { closeDialog } from '../../../kit/dialogs';

  type Props = { access: string; lifts: string[]; confirm: () => unknown };

  let { access, lifts, confirm }: Props = $props();

  function lift() {
    confirm();
    closeDialog();
  }
</script>

<Dialog title="Lift your denials?">
  <p>
    Your permission profiles deny these paths. With <strong>{access}</strong>, this session's agent
    can read them.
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
