<!-- @component Closes a dialog and cancels its work. If that has to finish, it says "Hide". -->
<script lang="ts">
  import { closeDialog } from '../../kit/dialogs';
  import Spinner from '../../kit/Spinner.svelte';
  import { cancel } from '../toasts.svelte';
  import { progressOf } from './progress.svelte';
  import type { Work } from './work.svelte';

  let { work }: { work?: Work } = $props();

  function onclick() {
    if (work?.doing) cancel(work);
    closeDialog();
  }
</script>

{#if work?.doing}
  <p class="muted" role="status">
    <Spinner />
    <span class="truncate">{work.doing} {progressOf(work.cancels)}</span>
  </p>
{/if}
<button class="button" {onclick}>{work?.doing && !work.cancels ? 'Hide' : 'Cancel'}</button>

<style>
  p {
    display: grid;
    flex: 1;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--s2);
    align-items: center;
    min-width: 0;
  }
</style>
