<!-- @component A schedule's runs, the latest first. One that has a session opens it. -->
<script lang="ts">
  import type { ScheduledRun } from '../../contract';
  import { markOf } from '../../core/sessions/marks';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { showSession } from '../../core/sessions/show';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import VerdictMark from '../checks/VerdictMark.svelte';
  import { detailOf, isFailure, outcomeOf, timeIn } from './words';

  type Props = { runs: ScheduledRun[]; zone: string; isRunning: boolean };
  let { runs, zone, isRunning }: Props = $props();

  const FEW = 4;
  let showsAll = $state(false);
  const shown = $derived(runs.slice(showsAll ? 0 : -FEW).reverse());

  /** Whether a run changed anything is known only once it has been cleaned up after. */
  const unfinished = $derived(isRunning ? shown.find((run) => run.session !== null) : undefined);

  function wordsFor(run: ScheduledRun, isWaiting: boolean): string {
    if (run.outcome === 'running' && isWaiting) return 'Waits for you';
    return run === unfinished && run.outcome === 'completed' ? 'Completed' : outcomeOf(run);
  }

  function open(session: number) {
    closeDialog();
    showSession(session);
  }
</script>

<ul aria-label="History">
  {#each shown as run, index (index)}
    {const session = $derived(sessions.byId.get(run.session ?? 0))}
    {const mark = $derived(session && markOf(session))}
    {#snippet cells()}
      <span class="mark">
        {#if mark}<StateMark {mark} />{/if}
      </span>
      <span class="time">{timeIn(zone, run.at)}</span>
      <span class={['outcome', { failure: isFailure(run) }]}>
        {wordsFor(run, mark === 'waiting')}
        {#if session}<VerdictMark {session} />{/if}
      </span>
      <span class="truncate muted" title={run.reason}>{detailOf(run)}</span>
    {/snippet}
    <li data-outcome={run.outcome}>
      {#if session}
        <button class="row" onclick={() => open(session.id)}>{@render cells()}</button>
      {:else}
        <div class="row muted">{@render cells()}</div>
      {/if}
    </li>
  {/each}
</ul>
{#if runs.length > FEW}
  <button class="more muted" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
    {showsAll ? 'Show fewer' : `Show all ${runs.length}`}
  </button>
{/if}

<style>
  ul {
    margin-inline: -6px;
    padding: 0;
    font-size: var(--text-small);
    list-style: none;
  }
  .row {
    display: flex;
    gap: var(--s2);
    align-items: center;
    width: 100%;
    height: 24px;
    padding-inline: 6px;
    border-radius: var(--radius-small);
    outline-offset: -2px;
    white-space: nowrap;
  }
  button.row:hover {
    background: var(--hover);
  }
  .mark,
  .time,
  .outcome {
    display: flex;
    flex: none;
    gap: var(--s1);
    align-items: center;
  }
  .mark {
    width: 14px;
  }
  .time {
    min-width: 156px;
    font-variant-numeric: tabular-nums;
  }
  .outcome {
    min-width: 124px;
  }
  .more {
    justify-self: start;
    margin-left: 22px;
    font-size: var(--text-small);
  }
  .more:hover {
    color: var(--text);
  }
</style>
