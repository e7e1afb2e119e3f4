import type { ForkPoint } from '../../contract';
import type { Action } from '../../core/actions/registry';
import { sessionAction } from '../../core/sessions/actions';
import type { Intent } from './intent';

/** Asks whatever has to be asked, then forks. */
export async function branch(session: number, point: ForkPoint, intent: Intent): Promise<void> {
  const { begin } = await import('./flow');
  return begin(session, point, intent);
}

export const forkSession = sessionAction(
  { id: 'branch.fork', title: 'Fork session' },
  ({ id }) => branch(id, { type: 'end' }, 'fork'),
  ({ title, turnStartedAt }) => title !== null && turnStartedAt === null,
);

function resend(intent: Intent, title: string): Action {
  return sessionAction(
    { id: `branch.${intent}`, title },
    ({ id }) => branch(id, { type: 'beforeLastMessage' }, intent),
    ({ title, turnStartedAt }) => title !== null && turnStartedAt === null,
  );
}

const editLast = resend('edit', 'Edit the last message');
const retryLast = resend('retry', 'Retry the last message');

export const actions = [forkSession, editLast, retryLast];
