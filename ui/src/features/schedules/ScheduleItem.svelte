<!-- @component One schedule: when it runs, what can be done to it, and its history. -->
<script lang="ts">
  import { Pencil, Trash2 } from 'lucide';
  import type { ListedSchedule } from '../../contract';
  import { call } from '../../core/bridge';
  import { Work } from '../../core/progress/work.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import History from './History.svelte';
  import { inWords } from './recurrence';
  import { ownZone, timeIn } from './words';

  let { item, onedit }: { item: ListedSchedule; onedit: () => unknown } = $props();

  const { id: schedule, plan, paused, pauseReason, owesRun, runs } = $derived(item.schedule);
  const words = $derived(inWords(plan.cron));
  const work = new Work();
  let isRemoving = $state(false);

  const runNow = () => work.run('Starting…', call('run_schedule', { schedule }));
  const toggle = () => work.run('Saving…', call('pause_schedule', { schedule, paused: !paused }));
  const remove = () => work.run('Removing…', call('remove_schedule', { schedule }));
</script>

<section aria-label={plan.name} data-schedule={schedule}>
  <div class="head">
    <div class="about">
      <h3 class="truncate" dir="auto" title={plan.prompt.slice(0, 500)}>{plan.name}</h3>
      <small class="muted">
        {#if words}{words}{:else}<code>{plan.cron}</code>{/if}
        {plan.zone === ownZone() ? '' : `in ${plan.zone}`}
        · {item.next === null ? 'Paused' : `Next ${timeIn(plan.zone, item.next)}`}
        {owesRun ? '· A missed run will be made up' : ''}
        {#if plan.access === ':danger-full-access'}· <span class="failure">Full access</span>{/if}
      </small>
    </div>
    <button class="button" aria-disabled={item.isRunning} onclick={runNow}>Run now</button>
    <button class="button" onclick={toggle}>{paused ? 'Resume' : 'Pause'}</button>
    <IconButton name="Edit…" icon={Pencil} onclick={onedit} />
    <IconButton name="Remove…" icon={Trash2} onclick={() => (isRemoving = true)} />
  </div>
  {#if isRemoving}
    <div class="question" role="group" aria-label="Remove this schedule?">
      <p>
        {item.isRunning ? 'Its run is stopped. ' : ''}The sessions of its runs stay, with their
        worktrees.
      </p>
      <button
        class="button quiet"
        onclick={() => (isRemoving = false)}
        {@attach (it) => it.focus()}
      >
        Cancel
      </button>
      <button class="button danger" onclick={remove}>Remove schedule</button>
    </div>
  {/if}
  {#if pauseReason}<p class="failure selectable">It paused itself. {pauseReason}</p>{/if}
  {#if work.failure}<p class="failure selectable" role="alert">{work.failure}</p>{/if}
  {#if runs.length}<History {runs} zone={plan.zone} isRunning={item.isRunning} />{/if}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
    padding-block: var(--s3);
    border-bottom: 1px solid var(--border);
  }
  section:first-child {
    padding-top: 0;
  }
  section:last-child {
    padding-bottom: 0;
    border-bottom: 0;
  }
  .head,
  .question {
    display: flex;
    gap: 6px;
    align-items: center;
  }
  .about,
  .question p {
    flex: 1;
    min-width: 0;
  }
  h3 {
    font-size: var(--text-ui);
  }
  [aria-disabled='true'] {
    opacity: 0.45;
  }
  .question {
    padding: 6px 6px 6px var(--s3);
    border-radius: var(--radius-small);
    background: var(--inset);
  }
</style>
