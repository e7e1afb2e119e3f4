<!-- @component Closes a dialog. Work that has begun goes on, which it says instead of "Cancel". -->
<script lang="ts">
  import { closeDialog } from './dialogs';
  import Spinner from './Spinner.svelte';
  import type { Work } from './work.svelte';

  let { work }: { work?: Work } = $props();
</script>

{#if work?.doing}<p class="buttons muted" role="status"><Spinner /> {work.doing}</p>{/if}
<button class="button" onclick={closeDialog}>{work?.doing ? 'Hide' : 'Cancel'}</button>

<style>
  p {
    flex: 1;
  }
</style>
