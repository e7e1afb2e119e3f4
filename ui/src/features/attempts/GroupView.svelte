<!-- @component A group of attempts: a table of all, and the answers and diffs of those that are ticked. -->
<script lang="ts">
  import { Ellipsis } from 'lucide';
  import { untrack } from 'svelte';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { openActionMenu } from '../../core/actions/menu';
  import { attempt } from '../../core/attempt';
  import { listOf } from '../../core/panes/focus';
  import { isBusy } from '../../core/sessions/attempts';
  import IconButton from '../../kit/IconButton.svelte';
  import { addAttempt, discardAll, stopAll } from './actions';
  import Against from './Against.svelte';
  import AttemptColumn from './AttemptColumn.svelte';
  import AttemptRow from './AttemptRow.svelte';
  import FollowUp from './FollowUp.svelte';
  import { selectionOf } from './selection.svelte';
  import { ATTEMPTS_PANE } from './group';

  let { group, attempts }: { group: number; attempts: Session[] } = $props();

  const selection = selectionOf(untrack(() => group));
  const first = $derived(attempts[0]);
  const shown = $derived(selection.among(attempts));
  const pair = $derived(selection.isAgainst && shown.length === 2 ? shown : []);
  const busy = $derived(attempts.filter(isBusy).length);
  let isFocused = $state(document.hasFocus());

  $effect(() => {
    for (const { id, unread, activity } of isFocused ? attempts : []) {
      if (unread && activity === 'idle') attempt('dismiss_session', { session: id });
    }
  });

  /** Against each other, one more takes the place of the second. */
  function tick(session: Session, isTicked: boolean) {
    const rest = shown.filter(({ id }) => id !== session.id);
    selection.choose(isTicked ? [...(pair.length ? rest.slice(0, 1) : rest), session] : rest);
  }

  function setAgainst(isAgainst: boolean) {
    if (isAgainst && shown.length !== 2) {
      selection.choose([...shown, ...attempts.filter((it) => !shown.includes(it))].slice(0, 2));
    }
    selection.isAgainst = isAgainst;
  }
</script>

<svelte:window onfocus={() => (isFocused = true)} onblur={() => (isFocused = false)} />

<div class="group">
  <div class="bar">
    <h2 class="truncate" dir="auto" title={first?.title}>{first?.title ?? 'Untitled'}</h2>
    <small class="muted truncate" role="status">
      {busy ? `${busy} of ${attempts.length} at work` : ''}
    </small>
    {#if busy}<ActionButton action={stopAll} />{/if}
    {#if attempts.length > 1}
      <div role="group" aria-label="How to compare">
        <button class="button quiet" aria-pressed={!pair.length} onclick={() => setAgainst(false)}>
          Side by side
        </button>
        <button class="button quiet" aria-pressed={!!pair.length} onclick={() => setAgainst(true)}>
          Against each other
        </button>
      </div>
    {/if}
    <IconButton
      name="More for these attempts"
      icon={Ellipsis}
      aria-haspopup="menu"
      onclick={({ currentTarget }) =>
        openActionMenu(currentTarget, [[addAttempt], [discardAll]], { session: first?.id })}
    />
  </div>
  <div
    class={['table', { unchecked: attempts.every(({ check }) => !check) }]}
    tabindex="-1"
    {@attach listOf(ATTEMPTS_PANE)}
  >
    <table aria-label="Attempts">
      <thead>
        <tr>
          <th class="name">Attempt</th>
          <th>State</th>
          <th class="changes">Changes</th>
          <th class="check">Check</th>
          <th class="number">Time</th>
          <th class="number">Tokens</th>
          <td class="steps"></td>
        </tr>
      </thead>
      <tbody>
        {#each attempts as session (session.id)}
          {const isShown = $derived(shown.includes(session))}
          <AttemptRow
            {session}
            {isShown}
            isLastShown={isShown && shown.length === 1}
            ontick={(isTicked) => tick(session, isTicked)}
          />
        {/each}
      </tbody>
    </table>
  </div>
  {#if pair[0] && pair[1]}
    {#key `${pair[0].id} ${pair[1].id}`}<Against one={pair[0]} other={pair[1]} />{/key}
  {:else}
    <div class="columns">
      {#each shown as session (session.id)}<AttemptColumn {session} />{/each}
    </div>
  {/if}
  {#if first}<FollowUp
      session={first}
      count={attempts.length}
      bind:text={selection.followUp.value}
    />{/if}
</div>

<style>
  .group {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    container: attempts / inline-size;
  }
  .bar {
    flex-wrap: wrap;
    gap: 0 var(--s2);
    justify-content: end;
    height: auto;
    min-height: var(--bar);
    padding: var(--s1) var(--s2) var(--s1) var(--s3);
    border-bottom: 0;
    background: none;
    --control: 24px;
    --text-ui: var(--text-small);
  }
  h2 {
    flex: 0 1 auto;
    max-width: max(160px, 100% - 480px);
    font-size: var(--text-body);
  }
  small {
    flex: 1 1 0;
  }
  [role='group'] {
    display: flex;
    gap: 2px;
  }
  .table {
    flex: none;
    max-height: 36%;
    overflow: hidden auto;
    border-bottom: 1px solid var(--border);
    outline: none;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    padding: 0 var(--s2) 2px;
    color: var(--muted);
    font-size: 11px;
    font-weight: 500;
    text-align: start;
  }
  .name {
    width: 24%;
    padding-left: 34px;
  }
  .changes {
    width: 16%;
  }
  .check {
    width: 17%;
  }
  .number {
    width: 60px;
    text-align: end;
  }
  .steps {
    width: 108px;
  }
  .unchecked :global(.check) {
    display: none;
  }
  .columns {
    display: grid;
    flex: 1;
    grid: auto auto minmax(0, 1fr) / auto-flow minmax(min(340px, 100%), 1fr);
    min-height: 0;
    overflow: auto hidden;
  }
  @container attempts (width < 680px) {
    .table :global(:is(.changes, .check, .number)) {
      display: none;
    }
    .name {
      width: 45%;
    }
  }
</style>
