// Which sessions call for the user, and in what order.

import type { Session, Workspace } from '../../contract';

/** The most pressing first. */
const REASONS = ['waiting', 'failed', 'unread'] as const;

export interface Call {
  session: Session;
  reason: (typeof REASONS)[number];
}

function reasonOf({ closed, activity, unread }: Session): Call['reason'] | undefined {
  if (closed || activity === 'running') return undefined;
  if (activity !== 'idle') return activity;
  return unread ? 'unread' : undefined;
}

/** By reason, and then whichever has called for longest. */
export function callsOf(sessions: Iterable<Session>, workspaces: Workspace[]): Call[] {
  const calls: Call[] = [];
  const all = [...sessions];
  // A group of attempts calls once for a failure, and once when all have finished.
  const running = all.filter(({ activity, attempt }) => attempt && activity === 'running');
  const passed = new Set(running.map(({ attempt }) => `${attempt?.group} unread`));
  for (const session of all) {
    const reason = reasonOf(session);
    if (session.attempt && reason !== 'waiting') {
      const key = `${session.attempt.group} ${reason}`;
      if (passed.has(key)) continue;
      passed.add(key);
    }
    if (reason && workspaces.some(({ id }) => id === session.workspace)) {
      calls.push({ session, reason });
    }
  }
  const rank = (call: Call) => REASONS.indexOf(call.reason);
  return calls.sort((a, b) => rank(a) - rank(b) || a.session.updatedAt - b.session.updatedAt);
}

/** The call after the active session's, so that one left unanswered never hides the rest. */
export function nextCall(calls: Call[], active: number | null): Call | undefined {
  const current = calls.findIndex(({ session }) => session.id === active);
  return calls[(current + 1) % calls.length];
}
