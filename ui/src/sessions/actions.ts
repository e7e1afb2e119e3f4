import { defineAction, type Action, type Target } from '../actions/registry';
import { isAtWork } from '../attention/attention.svelte';
import type { Session } from '../contract';
import { attempt } from '../core/attempt';
import { call } from '../core/bridge';
import { openDialog } from '../kit/dialogs';
import { reportFailure, toast } from '../kit/toasts.svelte';
import { leaveWorktree } from '../worktrees/leave';
import { sessions } from './sessions.svelte';

type Naming = Pick<Action, 'id' | 'title' | 'shortcut'>;

/** Declares an action on a session, enabled where there is one and `applies` agrees. */
export function defineSessionAction(
  naming: Naming,
  run: (session: Session, target: Target) => unknown,
  applies: (session: Session) => boolean = () => true,
): Action {
  return defineAction({
    ...naming,
    enabled(target) {
      const session = sessions.targeted(target);
      return session !== undefined && applies(session);
    },
    run(target) {
      const session = sessions.targeted(target);
      return session && run(session, target);
    },
  });
}

/** Declares an action on a workspace, enabled where there is one. */
export function defineWorkspaceAction(naming: Naming, run: (workspace: number) => unknown): Action {
  const targeted = (target: Target) => target.workspace ?? sessions.selectedWorkspace;
  return defineAction({
    ...naming,
    enabled: (target) => targeted(target) !== null,
    run(target) {
      const workspace = targeted(target);
      return workspace !== null && run(workspace);
    },
  });
}

export const addWorkspace = defineAction({
  id: 'workspace.add',
  title: 'Add workspace',
  shortcut: 'Mod+O',
  run: () => attempt('choose_workspace', {}),
});

export const newSession = defineWorkspaceAction(
  { id: 'session.new', title: 'New session', shortcut: 'Mod+N' },
  (workspace) => attempt('new_session', { workspace }),
);

export const restartBackend = defineWorkspaceAction(
  { id: 'workspace.restart', title: 'Restart Codex' },
  (workspace) => attempt('restart_backend', { workspace }),
);

export const removeWorkspace = defineWorkspaceAction(
  { id: 'workspace.remove', title: 'Remove workspace' },
  async (workspace) => {
    if (!isAtWork(workspace)) return attempt('remove_workspace', { workspace });
    openDialog((await import('./RemoveWorkspaceDialog.svelte')).default, { workspace });
  },
);

// Only the tree names a workspace along with a session.
export const rename = defineSessionAction(
  { id: 'session.rename', title: 'Rename', shortcut: 'F2' },
  ({ id }, { workspace }) =>
    (sessions.renaming = { session: id, where: workspace === undefined ? 'tab' : 'tree' }),
);

export const hideTab = defineSessionAction(
  { id: 'session.hide', title: 'Hide tab', shortcut: 'Mod+W' },
  ({ id }) => attempt('hide_tab', { session: id }),
  ({ id }) => sessions.layout.tabs.includes(id),
);

export const closeSession = defineSessionAction(
  { id: 'session.close', title: 'Close session', shortcut: 'Mod+Shift+W' },
  (session) => leaveWorktree(session, () => attempt('close_session', { session: session.id })),
  ({ closed }) => !closed,
);

export const stop = defineSessionAction(
  { id: 'session.stop', title: 'Stop', shortcut: 'Escape' },
  ({ id }) => attempt('stop', { session: id }),
  ({ turnStartedAt }) => turnStartedAt !== null,
);

export const resumeGoal = defineSessionAction(
  { id: 'goal.resume', title: 'Resume goal' },
  ({ id }) => attempt('resume_goal', { session: id }),
  ({ goal, turnStartedAt }) =>
    !!goal && !['complete', 'budgetLimited'].includes(goal.status) && turnStartedAt === null,
);

export const clearGoal = defineSessionAction(
  { id: 'goal.clear', title: 'Clear goal' },
  ({ id }) => attempt('clear_goal', { session: id }),
  ({ goal }) => goal !== null,
);

for (const [id, title, shortcut, step] of [
  ['session.next', 'Next tab', 'Ctrl+Tab', 1],
  ['session.previous', 'Previous tab', 'Ctrl+Shift+Tab', -1],
] as const) {
  defineSessionAction({ id, title, shortcut }, (active) => {
    const { tabs } = sessions.layout;
    const session = tabs.at((tabs.indexOf(active.id) + step) % tabs.length);
    return session !== undefined && attempt('show_session', { session });
  });
}

for (const [id, title, shortcut, step] of [
  ['session.moveRight', 'Move tab right', 'Ctrl+Shift+PageDown', 1],
  ['session.moveLeft', 'Move tab left', 'Ctrl+Shift+PageUp', -1],
] as const) {
  defineSessionAction({ id, title, shortcut }, ({ id: session }) => {
    const index = Math.max(0, sessions.layout.tabs.indexOf(session) + step);
    return attempt('move_tab', { session, index });
  });
}

defineAction({
  id: 'session.reopen',
  title: 'Reopen the last hidden tab',
  shortcut: 'Mod+Shift+T',
  enabled: () => sessions.layout.hidden.length > 0,
  run: () => attempt('reopen_tab', {}),
});

const pinning = (id: string, title: string, pinned: boolean) =>
  defineSessionAction(
    { id, title },
    ({ id }) => attempt('pin_session', { session: id, pinned }),
    (session) => session.pinned !== pinned,
  );

export const pin = pinning('session.pin', 'Pin session', true);
export const unpin = pinning('session.unpin', 'Unpin session', false);

export const copyResumeCommand = defineSessionAction(
  { id: 'session.copyResume', title: 'Copy resume command' },
  ({ id }) =>
    call('copy_resume_command', { session: id }).then(
      (isFree) => toast(isFree ? 'Copied.' : 'Copied. Codex lets go of the thread in a minute.'),
      reportFailure,
    ),
  ({ thread, turnStartedAt }) => thread !== null && turnStartedAt === null,
);

export const deleteSession = defineSessionAction(
  { id: 'session.delete', title: 'Delete from Lectern' },
  async (session) => {
    const { default: DeleteDialog } = await import('./DeleteDialog.svelte');
    return leaveWorktree(session, () => openDialog(DeleteDialog, { session }));
  },
  ({ turnStartedAt }) => turnStartedAt === null,
);

export const locateWorkspace = defineWorkspaceAction(
  { id: 'workspace.locate', title: 'Locate folder' },
  (workspace) => attempt('locate_workspace', { workspace }),
);
