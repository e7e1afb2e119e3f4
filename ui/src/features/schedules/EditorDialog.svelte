<!-- @component Makes a schedule, or changes one. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Schedule } from '../../contract';
  import { call } from '../../core/bridge';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import CheckField from '../checks/CheckField.svelte';
  import ModelPickers from '../models/ModelPickers.svelte';
  import AccessField from './AccessField.svelte';
  import { planFor, setAside } from './plans';
  import TimeFields from './TimeFields.svelte';

  type Props = { workspace: number; schedule?: Schedule; back: () => unknown };
  let { workspace, schedule, back }: Props = $props();

  const plan = $state(untrack(() => planFor(workspace, schedule)));
  let minutes = $state(untrack(() => Number((plan.budgetSeconds / 60).toFixed(2))));
  const offer = new Resource(() => call('worktree_offer', { workspace }));
  /** A folder that is no repository leaves no choice. */
  const hasNoChoice = $derived(!schedule && !!offer.failure);
  const bases = $derived(
    new Set([...(offer.value?.bases.branches ?? []), ...(plan.base ? [plan.base] : [])]),
  );
  const work = new Work();
  let isOver = false;

  const entered = () => ({
    ...$state.snapshot(plan),
    worktree: plan.worktree && !hasNoChoice,
    budgetSeconds: Math.round(minutes * 60),
  });

  function leave() {
    isOver = true;
    back();
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    const saved = schedule
      ? call('edit_schedule', { schedule: schedule.id, plan: entered() })
      : call('add_schedule', { workspace, plan: entered() });
    work.run('Saving…', saved, leave);
  }

  onDestroy(() => setAside(workspace, schedule, isOver || work.doing ? undefined : entered()));
</script>

<Dialog title={schedule ? 'Edit schedule' : 'New schedule'} width={660}>
  <form id="schedule" {onsubmit}>
    <label class="field">
      Prompt
      <textarea
        class="input"
        name="prompt"
        rows="3"
        required
        placeholder="Update the dependencies, and fix what that breaks."
        bind:value={plan.prompt}
        {@attach (it) => queueMicrotask(() => it.focus())}></textarea>
    </label>
    <div class="pair">
      <label class="field">
        Name
        <input
          class="input"
          name="name"
          maxlength="80"
          placeholder="The start of the prompt"
          bind:value={plan.name}
        />
      </label>
      <div class="field">
        Model
        <div class="buttons">
          <ModelPickers {workspace} bind:model={plan.model} bind:effort={plan.effort} />
        </div>
      </div>
    </div>
    <div class="field">
      When
      <TimeFields {workspace} bind:cron={plan.cron} bind:zone={plan.zone} />
      <label class="buttons">
        <input type="checkbox" name="makeUp" bind:checked={plan.makeUp} />
        After missed runs, run once as soon as possible
      </label>
    </div>
    {#if hasNoChoice}
      <p class="muted">It works in the workspace’s folder, with no worktree. {offer.failure}</p>
    {:else}
      <div class="pair">
        <label class="field">
          Where
          <select class="input" name="worktree" bind:value={plan.worktree}>
            <option value={true}>A new worktree</option>
            <option value={false}>The workspace’s folder</option>
          </select>
        </label>
        {#if plan.worktree}
          <label class="field">
            Start from
            <select class="input" name="base" bind:value={plan.base}>
              <option value={null}>Whatever is checked out then</option>
              {#each bases as name (name)}<option value={name}>{name}</option>{/each}
            </select>
          </label>
        {/if}
      </div>
    {/if}
    <div class="pair">
      <div class="field">
        <AccessField {workspace} bind:access={plan.access} bind:lifts={plan.lifts} />
      </div>
      <div class="field">
        Budget of each run
        <div class="buttons">
          <input
            class="input number"
            type="number"
            aria-label="Minutes"
            required
            min="0.01"
            max="10080"
            step="any"
            bind:value={minutes}
          />
          <span class="muted">minutes</span>
          <input
            class="input number"
            type="number"
            aria-label="Tokens"
            placeholder="No limit"
            min="1"
            max="4000000000"
            bind:value={plan.budgetTokens}
          />
          <span class="muted">tokens</span>
        </div>
        <small class="muted">A request for approval waits for you until this runs out.</small>
      </div>
    </div>
    <CheckField {workspace} bind:check={plan.check} />
  </form>
  {#snippet footer()}
    <p class="failure selectable fill" role="alert">{work.failure}</p>
    <button class="button" onclick={leave}>Cancel</button>
    <button class="button primary" form="schedule" disabled={!!work.doing}>Save</button>
  {/snippet}
</Dialog>

<style>
  form,
  .pair,
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);
    align-content: start;
  }
  .pair {
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  }
  .field {
    gap: var(--s1);
  }
  textarea {
    height: auto;
    padding-block: var(--s1);
    resize: vertical;
  }
  .number {
    width: 96px;
  }
  .fill {
    flex: 1;
  }
</style>
