<!-- @component Closes a dialog and cancels its work. If that has to finish, it says "Hide". -->
<script lang="ts">
  import { closeDialog } from './dialogs';
  import Spinner from './Spinner.svelte';
  import { cancel } from './toasts.svelte';
  import type { Work } from './work.svelte';

  let { work }: { work?: Work } = $props();

  function onclick() {
    if (work?.doing) cancel(work);
    closeDialog();
  }
</script>

{#if work?.doing}<p class="buttons muted" role="status"><Spinner /> {work.doing}</p>{/if}
<button class="button" {onclick}>{work?.doing && !work.cancels ? 'Hide' : 'Cancel'}</button>

<style>
  p {
    flex: 1;
  }
</style>
