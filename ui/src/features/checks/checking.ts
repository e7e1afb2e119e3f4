// Apart from `verdicts.ts`, since the launch needs only this.

import type { Session } from '../../contract';

/** Its check runs, or is about to. */
export function isChecking({ check, verdict, activity, turnStartedAt }: Session): boolean {
  const isHeld = !!check && activity === 'running' && turnStartedAt === null;
  return isHeld || verdict?.state === 'running';
}
