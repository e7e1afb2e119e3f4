import type { Plan } from '../../../contract';

export type Steps = Plan['steps'];

/** The step in progress, or else the next to do. Nothing once all are done. */
export function currentStep(steps: Steps): Steps[number] | undefined {
  const first = (status: string) => steps.find((step) => step.status === status);
  return first('inProgress') ?? first('pending');
}
