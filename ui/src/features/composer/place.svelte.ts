// Where a new session will work: in its workspace's folder, or in a worktree made at its first message.

import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Draft, Session } from '../../contract';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { sessionAction } from '../../core/sessions/actions';
import { withProgress } from '../../core/toasts.svelte';
import { draftOf } from './draft.svelte';

export const wantsWorktree = new SvelteSet<number>();
/** The sessions whose worktree is being made, or has been. Each gives the one that takes over. */
export const successors = new SvelteMap<number, Promise<number>>();

export function isNew({ title, worktree, workedMs, turnStartedAt, importing }: Session): boolean {
  return [title, worktree, workedMs, turnStartedAt, importing].every((it) => it === null);
}

export const togglePlace = sessionAction(
  { id: 'composer.place', title: 'Toggle starting in a worktree', shortcut: 'Mod+Alt+W' },
  ({ id }) => wantsWorktree.delete(id) || wantsWorktree.add(id),
  (session) => isNew(session) && !successors.has(session.id),
);

/** The session that a draft goes to. If that is a new one, it takes the tab and the composer. */
export async function destinationOf(session: Session, draft: Draft): Promise<number> {
  const { id, workspace } = session;
  const known = successors.get(id);
  if (known || !wantsWorktree.has(id) || !isNew(session)) return known ?? id;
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
  wantsWorktree.delete(id);
  successors.delete(id);
}
