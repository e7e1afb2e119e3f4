<!-- @component What "Apply to workspace" would change, file by file, or what conflicts. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import { counted } from '../../kit/words';
  import Incoming from './Incoming.svelte';
  import Names from './Names.svelte';

  let { session }: { session: number } = $props();

  let attempts = $state(0);
  const work = new Work();
  const plan = new Resource(
    () => call('preview_apply', { session }),
    () => attempts,
  );
  const { files, conflicts, refusals } = $derived(
    plan.value ?? { files: [], conflicts: [], refusals: [] },
  );

  async function apply() {
    if (!(await work.run('Applying…', call('apply_worktree', { session }), closeDialog)))
      attempts++;
  }
</script>

<Dialog title="Apply to workspace" width={760}>
  {#if plan.failure ?? work.failure}
    <p class="failure selectable" role="alert">{plan.failure ?? work.failure}</p>
  {/if}
  {#each refusals as { reason, paths } (reason)}
    <div class="refusal">
      <p class="selectable" role="alert">
        {#each reason.split('`') as part, index (index)}
          {#if index % 2}<code>{part}</code>{:else}{part}{/if}
        {/each}
      </p>
      <Names title="Cannot be applied" names={paths} />
    </div>
  {/each}
  {#if conflicts.length}
    <p role="alert">
      Nothing can be applied, because the workspace has changed the same places. Settle these on
      either side, or ask the agent to, and try again.
    </p>
    <Names title="Conflicts" names={conflicts} />
  {:else if refusals.length}
    <p class="muted">Nothing is applied until that is settled.</p>
  {:else if files.length}
    <p class="muted">
      {counted(files.length, 'file')} will change in the workspace, merged with what is there. Nothing
      is staged or committed.
    </p>
    {#key plan.value}<Incoming {session} {files} />{/key}
  {:else if !plan.failure}
    <p class="muted">
      {plan.value ? 'The workspace has all of these changes already.' : 'Comparing…'}
    </p>
  {/if}
  {#snippet footer()}
    <CancelButton {work} />
    <button
      class="button primary"
      disabled={!!work.doing || !files.length || conflicts.length + refusals.length > 0}
      onclick={apply}
    >
      Apply
    </button>
  {/snippet}
</Dialog>

<style>
  .refusal {
    margin-bottom: var(--s3);
  }
  .failure {
    margin-bottom: var(--s2);
  }
</style>
