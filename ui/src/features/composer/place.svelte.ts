// Where a new session will work: in its workspace's folder, or in a worktree made at its first message.

import { SvelteMap } from 'svelte/reactivity';
import type { Draft, Session } from '../../contract';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { Remembered } from '../../core/remembered.svelte';
import { sessionAction } from '../../core/sessions/actions';
import { withProgress } from '../../core/toasts.svelte';
import { draftOf } from './draft.svelte';

const wanting = new Remembered<number[]>('wants-worktree', []);
/** The sessions whose worktree is being made, or has been. Each gives the one that takes over. */
export const successors = new SvelteMap<number, Promise<number>>();

export const wantsWorktree = (session: number): boolean => wanting.value.includes(session);

function want(session: number, isWanted: boolean): void {
  wanting.value = wanting.value.filter((it) => it !== session).concat(isWanted ? session : []);
}

/** A title tells of a message, unless it was typed after a worktree had been chosen. */
export function isNew(session: Session): boolean {
  const { id, title, worktree, workedMs, turnStartedAt, importing } = session;
  const isUnused = [worktree, workedMs, turnStartedAt, importing].every((it) => it === null);
  return isUnused && (title === null || wantsWorktree(id));
}

export const togglePlace = sessionAction(
  { id: 'composer.place', title: 'Toggle starting in a worktree', shortcut: 'Mod+Alt+W' },
  ({ id }) => want(id, !wantsWorktree(id)),
  (session) => isNew(session) && !successors.has(session.id),
);

/** The session that a draft goes to. If that is a new one, it takes the tab and the composer. */
export async function destinationOf(session: Session, draft: Draft): Promise<number> {
  const { id, workspace } = session;
  const known = successors.get(id);
  if (known || !wantsWorktree(id) || !isNew(session)) return known ?? id;
  const moving = call('move_to_worktree', { session: id, draft });
  successors.set(id, moving);
  moving.then(
    (made) => retire(session, made),
    () => successors.delete(id),
  );
  return withProgress('Making a worktree…', moving, { type: 'newWorktree', workspace });
}

/** Deletes a session that holds nothing, once what is left of its draft has moved on. */
export async function retire({ id, workspace }: Session, successor: number) {
  await draftOf(id).handOver(draftOf(successor));
  const empty = await call('empty_sessions', { workspace });
  if (empty.includes(id)) await attempt('delete_session', { session: id });
  want(id, false);
  successors.delete(id);
}
