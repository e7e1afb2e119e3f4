<script lang="ts">
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import './branch.css';

  let { session }: { session: number } = $props();

  const work = new Work();
  const abort = () => work.run('Aborting…', call('abort_merge', { session }), closeDialog);
</script>

<Dialog title="Abort the merge?">
  <div class="branch-stack">
    <p>The merged files go back to how they were before. What you have resolved in them is lost.</p>
    {#if work.failure}<p class="failure selectable verbatim" role="alert">{work.failure}</p>{/if}
  </div>
  {#snippet footer()}
    <CancelButton {work} />
    <button class="button danger" disabled={!!work.doing} onclick={abort}>Abort the merge</button>
  {/snippet}
</Dialog>
