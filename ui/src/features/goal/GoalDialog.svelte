<!-- @component Sets a session's goal and its budget, or changes them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Session } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { destinationFor } from '../../core/sessions/destination';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';

  let { session }: { session: Session } = $props();

  const { id, goal } = untrack(() => session);
  const work = new Work();
  let objective = $state(goal?.objective ?? '');
  let budget = $state(goal?.tokenBudget ?? null);

  /** A second try goes to the worktree that the first has made. */
  let target = id;

  async function set() {
    target = await destinationFor(target, objective);
    await call('set_goal', { session: target, objective, token_budget: budget });
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    work.run('Setting the goal…', set(), closeDialog);
  }
</script>

<Dialog title="Goal">
  <form id="goal" {onsubmit}>
    <p class="muted">Codex takes turn after turn until it reaches the goal or spends the budget.</p>
    <label>
      Objective
      <!-- svelte-ignore a11y_autofocus -->
      <textarea class="input" name="objective" rows="4" required autofocus bind:value={objective}
      ></textarea>
    </label>
    <label>
      Budget in tokens
      <input
        class="input"
        name="budget"
        type="number"
        min="1"
        max="4000000000"
        placeholder="No limit"
        bind:value={budget}
      />
    </label>
    {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
  </form>
  {#snippet footer()}
    <CancelButton />
    <button class="button primary" form="goal" disabled={!!work.doing}>Set goal</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: var(--s3);
  }
  label {
    display: grid;
    gap: var(--s1);
  }
  textarea {
    height: auto;
    padding-block: var(--s2);
    resize: none;
  }
</style>
