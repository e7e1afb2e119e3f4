import type { Schedule, SchedulePlan } from '../../contract';
import { ownZone } from './words';

/** What was in an editor that closed without Save or Cancel, by workspace and schedule. */
const unsaved = new Map<string, SchedulePlan>();

const keyOf = (workspace: number, schedule?: Schedule) => `${workspace} ${schedule?.id}`;

/** What an editor starts with. */
export function planFor(workspace: number, schedule?: Schedule): SchedulePlan {
  return structuredClone(unsaved.get(keyOf(workspace, schedule)) ?? schedule?.plan ?? newPlan());
}

/** Keeps a plan for the next editor, or with none forgets it. */
export function setAside(workspace: number, schedule?: Schedule, plan?: SchedulePlan): void {
  if (plan) unsaved.set(keyOf(workspace, schedule), plan);
  else unsaved.delete(keyOf(workspace, schedule));
}

function newPlan(): SchedulePlan {
  return {
    name: '',
    prompt: '',
    cron: '0 2 * * 1-5',
    zone: ownZone(),
    makeUp: false,
    worktree: true,
    base: null,
    model: null,
    effort: null,
    access: ':workspace',
    lifts: [],
    check: null,
    budgetSeconds: 3600,
    budgetTokens: null,
  };
}
