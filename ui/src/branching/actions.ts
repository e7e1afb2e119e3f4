import type { ForkPoint } from '../contract';
import { defineSessionAction } from '../sessions/actions';

/** A plain fork, or one that sends its message again: as it was, or edited. */
export type Intent = 'fork' | 'retry' | 'edit';

/** Asks whatever has to be asked, then forks. */
export async function branch(session: number, point: ForkPoint, intent: Intent): Promise<void> {
  const { begin } = await import('./flow');
  return begin(session, point, intent);
}

export const forkSession = defineSessionAction(
  { id: 'branch.fork', title: 'Fork session' },
  ({ id }) => branch(id, { type: 'end' }, 'fork'),
  ({ title, turnStartedAt }) => title !== null && turnStartedAt === null,
);

for (const [intent, title] of [
  ['edit', 'Edit the last message'],
  ['retry', 'Retry the last message'],
] as const) {
  defineSessionAction(
    { id: `branch.${intent}`, title },
    ({ id }) => branch(id, { type: 'beforeLastMessage' }, intent),
    ({ title, turnStartedAt }) => title !== null && turnStartedAt === null,
  );
}
