import { hostIdOf, LOCAL } from '../../core/hosts/ids';
import { sessions } from '../../core/sessions/sessions.svelte';
import { attemptMenu, compareAttempts } from '../attempts/actions';
import { forkSession } from '../branching/actions';
import { newSession } from '../composer/starting';
import { forwardPort } from '../remote/actions';
import { listSchedules } from '../schedules/actions';
import { exportActions } from '../search/actions';
import * as act from '../sessions/actions';
import { folderActions } from '../sessions/folder';
import {
  applyWorktree,
  listWorktrees,
  newWorktreeSession,
  updateWorktree,
} from '../worktrees/actions';

/** What can be done to a session, from its tab or its row. */
export function sessionMenu(id: number) {
  const session = sessions.byId.get(id);
  return [
    [act.rename, act.suggestTitle, session?.pinned ? act.unpin : act.pin],
    [forkSession, ...(session?.worktree ? [updateWorktree, applyWorktree] : [])],
    ...(session?.attempt ? [[compareAttempts, ...attemptMenu]] : []),
    folderActions,
    [...exportActions, act.copyResumeCommand],
    [
      act.hideTab,
      session?.closed ? act.reopenSession : act.closeSession,
      act.archiveSession,
      act.deleteSession,
    ],
  ];
}

export function workspaceMenu(id: number) {
  return [
    [newSession, newWorktreeSession, listWorktrees, listSchedules],
    [...(hostIdOf(id) === LOCAL ? [] : [forwardPort]), act.restartBackend, act.locateWorkspace],
    [act.removeWorkspace],
  ];
}
