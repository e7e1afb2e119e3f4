<!-- @component Says, above the composer, what goal the session has and whether Codex is at it. -->
<script lang="ts">
  import { Target } from 'lucide';
  import type { Goal, GoalStatus } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { isEnabled } from '../../core/actions/registry';
  import Icon from '../../kit/Icon.svelte';
  import { clearGoal, resumeGoal } from './actions';

  let { goal }: { goal: Goal } = $props();

  const TITLES: Record<GoalStatus, string> = {
    active: 'Goal',
    paused: 'Goal paused',
    blocked: 'Goal blocked',
    usageLimited: 'Goal stopped by a usage limit',
    budgetLimited: 'Goal out of its token budget',
    complete: 'Goal reached',
  };
</script>

<section class="strip" aria-label="Goal">
  <Icon icon={Target} />
  <b>{TITLES[goal.status]}</b>
  <span class="truncate fill" title={goal.objective}>{goal.objective}</span>
  {#if isEnabled(resumeGoal)}<ActionButton action={resumeGoal} />{/if}
  <ActionButton action={clearGoal} />
</section>
