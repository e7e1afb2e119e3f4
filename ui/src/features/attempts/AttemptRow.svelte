<!-- @component An attempt in the table: how it stands, what it cost, and the likely next step. -->
<script lang="ts">
  import { Ellipsis } from 'lucide';
  import type { Session } from '../../contract';
  import { openActionMenu } from '../../core/actions/menu';
  import { isEnabled } from '../../core/actions/registry';
  import { isBusy, labelOf } from '../../core/sessions/attempts';
  import { markOf } from '../../core/sessions/marks';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import { now } from '../../kit/clock';
  import IconButton from '../../kit/IconButton.svelte';
  import { counted } from '../../kit/words';
  import VerdictMark from '../checks/VerdictMark.svelte';
  import LineCounts from '../diff/LineCounts.svelte';
  import { standingOf } from '../worktrees/standings.svelte';
  import { attemptMenu, discardOthers, keepAttempt, retry, stop } from './actions';
  import { watchProgress } from './progress.svelte';
  import { openAttempt } from './showing';
  import { stateOf } from './words';

  interface Props {
    session: Session;
    isShown: boolean;
    isLastShown: boolean;
    ontick: (isTicked: boolean) => void;
  }

  let { session, isShown, isLastShown, ontick }: Props = $props();

  const short = new Intl.NumberFormat('en', { notation: 'compact' }).format;
  const progress = watchProgress(() => session);
  const number = $derived(session.attempt?.number);
  const target = $derived({ session: session.id });
  const mark = $derived(markOf(session));
  const isLanded = $derived(!isBusy(session) && !!standingOf(session)?.isLanded);
  const words = $derived(isLanded ? 'Landed' : stateOf(session, progress.value));
  const seconds = $derived.by(() => {
    const { attempt, turnStartedAt, placeInLine } = session;
    const running = turnStartedAt === null || placeInLine ? 0 : Math.max(0, now() - turnStartedAt);
    return Math.round(((attempt?.workedMs ?? 0) + running) / 1000);
  });
  const tokens = $derived(session.usage?.total);

  const step = $derived.by(() => {
    if (session.activity === 'waiting' || session.hindrance)
      return { verb: 'Open', run: openAttempt };
    if (isBusy(session)) return { verb: 'Stop', run: stop };
    if (progress.value?.setback) return { verb: 'Retry', asks: true, run: retry };
    const action = isLanded ? discardOthers : keepAttempt;
    if (!isEnabled(action, target)) return undefined;
    return { verb: 'Keep', asks: true, run: () => action.run(target) };
  });
</script>

<tr data-attempt={number}>
  <th scope="row">
    <span>
      <input
        type="checkbox"
        aria-label="Show attempt {number}"
        disabled={isLastShown}
        bind:checked={() => isShown, ontick}
      />
      <button class="truncate" title="Open its session" onclick={() => openAttempt(session)}>
        {labelOf(session)}
      </button>
    </span>
  </th>
  <td>
    <span>
      {#if mark && mark !== 'unread'}<StateMark {mark} />{/if}
      <span class="truncate muted" title={words}>{words}</span>
    </span>
  </td>
  <td class="changes">
    {#if session.changed?.files}
      {counted(session.changed.files, 'file')}
      <LineCounts added={session.changed.added} removed={session.changed.removed} />
    {:else if !isBusy(session)}
      <span class="muted">None</span>
    {/if}
  </td>
  <td class="check"><span><VerdictMark {session} worded /></span></td>
  <td class="number">{seconds < 60 ? '' : `${Math.floor(seconds / 60)}m `}{seconds % 60}s</td>
  <td class="number" title={tokens ? counted(tokens, 'token') : undefined}>
    {tokens ? short(tokens) : ''}
  </td>
  <td class="steps">
    <span>
      {#if step}
        {const dots = $derived('asks' in step ? '…' : '')}
        <button
          class="button"
          aria-label="{step.verb} attempt {number}{dots}"
          onclick={() => step.run(session)}
        >
          {step.verb}{dots}
        </button>
      {/if}
      <IconButton
        name="More for attempt {number}"
        icon={Ellipsis}
        aria-haspopup="menu"
        onclick={({ currentTarget }) => openActionMenu(currentTarget, [attemptMenu], target)}
      />
    </span>
  </td>
</tr>

<style>
  tr {
    border-top: 1px solid var(--border);
  }
  th,
  td {
    height: 30px;
    padding: 0 var(--s2);
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  th {
    padding-left: var(--s3);
    font-weight: 500;
  }
  :is(th, td) > span:not(.muted) {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
  th button:hover {
    color: var(--accent);
  }
  .number {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  .steps > span {
    justify-content: end;
    --s2: var(--s1);
    --control: 22px;
    --text-ui: var(--text-small);
  }
</style>
