<!-- @component Says, above the composer, what goal the session has and whether Codex is at it. -->
<script lang="ts">
  import { Pencil, Target } from 'lucide';
  import type { Goal, GoalStatus } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { isEnabled } from '../../core/actions/registry';
  import Icon from '../../kit/Icon.svelte';
  import { clearGoal, pauseGoal, resumeGoal, setGoal } from './actions';

  let { goal }: { goal: Goal } = $props();

  const TITLES: Record<GoalStatus, string> = {
    active: 'Goal',
    paused: 'Goal paused',
    blocked: 'Goal blocked',
    usageLimited: 'Goal stopped by a usage limit',
    budgetLimited: 'Goal out of its token budget',
    complete: 'Goal reached',
  };
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });
  const spent = $derived(
    [goal.tokensUsed, goal.tokenBudget].flatMap((count) =>
      count === undefined ? [] : compact.format(count),
    ),
  );
</script>

<section class="strip" aria-label="Goal">
  <Icon icon={Target} />
  <b>{TITLES[goal.status]}</b>
  <span class="truncate fill" title={goal.objective}>{goal.objective}</span>
  {#if spent.length > 0}<span class="truncate">{spent.join(' of ')} tokens</span>{/if}
  <ActionButton action={setGoal} icon={Pencil} />
  {#if isEnabled(resumeGoal)}
    <ActionButton action={resumeGoal} />
  {:else if isEnabled(pauseGoal)}
    <ActionButton action={pauseGoal} />
  {/if}
  <ActionButton action={clearGoal} />
</section>
