<!-- @component What a transfer would do, or what stands in its way. -->
<script lang="ts">
  import type { ApplyPlan } from '../../contract';
  import Incoming from './Incoming.svelte';
  import Names from './Names.svelte';
  import { describePlan } from './plans';

  let { session, plan }: { session: number; plan: ApplyPlan } = $props();

  const { transfer, files, conflicts, refusals, unsettled } = $derived(plan);
</script>

{#each refusals as { reason, paths } (reason)}
  <div>
    <p class="selectable" role="alert">
      {#each reason.split('`') as part, index (index)}
        {#if index % 2}<code>{part}</code>{:else}{part}{/if}
      {/each}
    </p>
    <Names title="Cannot be applied" names={paths} />
  </div>
{/each}
{#if unsettled.length}
  <div>
    <p role="alert">The last update left conflicts. Settle them first, or undo the update.</p>
    <Names title="Conflicts" names={unsettled} />
  </div>
{:else if conflicts.length && transfer !== 'update'}
  <div>
    <p role="alert">
      {#if transfer === 'undo'}
        The same lines have been changed again since. Take those edits back first, or undo the
        landing that made them.
      {:else}
        The workspace has changed the same places. Update this worktree from it, settle the
        conflicts there, and then apply.
      {/if}
    </p>
    <Names title="Conflicts" names={conflicts} />
  </div>
{:else if !refusals.length}
  <div>
    <p class="muted">{describePlan(plan)}</p>
    <Names title="Conflicts" note="to settle next" names={conflicts} />
    <Names title="Commits" names={plan.commits} />
    <Names
      title="Committed whole"
      note="with uncommitted edits, since those touch the same lines"
      names={plan.entangled}
    />
    <Names title="Left uncommitted" names={plan.loose} />
  </div>
  {#if files.length}<Incoming {session} {files} />{/if}
{/if}
