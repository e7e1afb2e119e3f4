import { attempt } from '../../core/attempt';
import { sessionAction } from '../../core/sessions/actions';
import { openDialog } from '../../kit/dialogs';

export const setGoal = sessionAction({ id: 'goal.set', title: 'Set a goal…' }, async (session) =>
  openDialog((await import('./GoalDialog.svelte')).default, { session }),
);

export const pauseGoal = sessionAction(
  { id: 'goal.pause', title: 'Pause goal' },
  ({ id }) => attempt('pause_goal', { session: id }),
  ({ goal }) => goal?.status === 'active',
);

export const resumeGoal = sessionAction(
  { id: 'goal.resume', title: 'Resume goal' },
  ({ id }) => attempt('resume_goal', { session: id }),
  ({ goal, turnStartedAt }) =>
    !!goal && !['complete', 'budgetLimited'].includes(goal.status) && turnStartedAt === null,
);

export const clearGoal = sessionAction(
  { id: 'goal.clear', title: 'Clear goal' },
  ({ id }) => attempt('clear_goal', { session: id }),
  ({ goal }) => goal !== null,
);

export const actions = [setGoal, pauseGoal, resumeGoal, clearGoal];
