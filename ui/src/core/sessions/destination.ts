// Where a task that is given to a session runs. A new session may first move to a worktree.

import type { Draft, Session } from '../../contract';
import { sessions } from './sessions.svelte';

type Resolver = (session: Session, draft: Draft) => Promise<number>;

let resolve: Resolver | undefined;

/** The composer holds the choice. */
export function resolveDestinationsWith(resolver: Resolver): void {
  resolve = resolver;
}

/** The session in which to start a turn. A new worktree's branch is named after `task`. */
export async function destinationFor(id: number, task: string): Promise<number> {
  const session = sessions.byId.get(id);
  return session && resolve ? resolve(session, { text: task, images: [] }) : id;
}
