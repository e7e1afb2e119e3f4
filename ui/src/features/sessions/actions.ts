import type { Session, TerminalProgram } from '../../contract';
import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { hostOf } from '../../core/hosts/hosts.svelte';
import { sessionAction, workspaceAction } from '../../core/sessions/actions';
import { sessions } from '../../core/sessions/sessions.svelte';
import { showSession } from '../../core/sessions/show';
import { reportFailure, toast, withProgress } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';
import { isAtWork } from '../attention/attention.svelte';
import { askBeforeEnding } from '../attention/programs';
import { chooseRemoteFolder } from '../remote/choose';
import { leaveWorktree } from '../worktrees/leave';
import { folderActions } from './folder';

export const addWorkspace: Action = {
  id: 'workspace.add',
  title: 'Add workspace',
  shortcut: 'Mod+O',
  run: () => attempt('choose_workspace', {}),
};

export const restartBackend = workspaceAction(
  { id: 'workspace.restart', title: 'Restart Codex' },
  (workspace) => attempt('restart_backend', { workspace }),
);

export const removeWorkspace = workspaceAction(
  { id: 'workspace.remove', title: 'Remove workspace' },
  async (workspace) => {
    const isOwn = (it: TerminalProgram) => sessions.byId.get(it.session)?.workspace === workspace;
    const remove = () => attempt('remove_workspace', { workspace });
    if (!isAtWork(workspace)) return askBeforeEnding('Remove workspace', workspace, isOwn, remove);
    openDialog((await import('./RemoveWorkspaceDialog.svelte')).default, { workspace });
  },
);

// Only the tree names a workspace along with a session.
export const rename = sessionAction(
  { id: 'session.rename', title: 'Rename', shortcut: 'F2' },
  ({ id }, { workspace }) =>
    (sessions.renaming = { session: id, where: workspace === undefined ? 'tab' : 'tree' }),
);

export const suggestTitle = sessionAction(
  { id: 'session.suggestTitle', title: 'Suggest a title' },
  ({ id: session }) =>
    withProgress('Asking Codex for a title…', attempt('suggest_title', { session }), {
      type: 'suggestTitle',
      session,
    }),
  ({ title, workedMs }) => title !== null || workedMs !== null,
);

export const hideTab = sessionAction(
  { id: 'session.hide', title: 'Hide tab', shortcut: 'Mod+W' },
  ({ id }) => attempt('hide_tab', { session: id }),
  ({ id }) => sessions.layout.tabs.includes(id),
);

/** Asks about the session's terminals, and then about its worktree. */
function leave(doing: string, session: Session, then: () => unknown) {
  const isOwn = (program: TerminalProgram) => program.session === session.id;
  return askBeforeEnding(doing, session.id, isOwn, () => leaveWorktree(session, then));
}

export const closeSession = sessionAction(
  { id: 'session.close', title: 'Close session', shortcut: 'Mod+Shift+W' },
  (session) =>
    leave('Close session', session, () => attempt('close_session', { session: session.id })),
  ({ closed }) => !closed,
);

export const archiveSession = sessionAction(
  { id: 'session.archive', title: 'Archive session…' },
  async (session) => {
    const { default: ArchiveDialog } = await import('./ArchiveDialog.svelte');
    return leaveWorktree(session, () => openDialog(ArchiveDialog, { session }));
  },
  ({ turnStartedAt }) => turnStartedAt === null,
);

export const reopenSession = sessionAction(
  { id: 'session.open', title: 'Reopen session' },
  ({ id }) => attempt('reopen_session', { session: id }),
  ({ closed }) => closed,
);

export const stop = sessionAction(
  { id: 'session.stop', title: 'Stop', shortcut: 'Escape' },
  ({ id }) => attempt('stop', { session: id }),
  ({ turnStartedAt }) => turnStartedAt !== null,
);

function switchTab(id: string, title: string, shortcut: string, step: 1 | -1): Action {
  return sessionAction({ id, title, shortcut }, (active) => {
    const { tabs } = sessions.layout;
    const session = tabs.at((tabs.indexOf(active.id) + step) % tabs.length);
    return session !== undefined && attempt('show_session', { session });
  });
}

const nextTab = switchTab('session.next', 'Next tab', 'Ctrl+Tab', 1);
const previousTab = switchTab('session.previous', 'Previous tab', 'Ctrl+Shift+Tab', -1);

const numberedTabs = Array.from({ length: 9 }, (_, index): Action => ({
  id: `tab.${index + 1}`,
  title: `Go to tab ${index + 1}`,
  shortcut: `Mod+${index + 1}`,
  enabled: () => index < sessions.tabs.length,
  run: () => sessions.tabs[index] && showSession(sessions.tabs[index].id),
}));

function moveTab(id: string, title: string, shortcut: string, step: 1 | -1): Action {
  return sessionAction({ id, title, shortcut }, ({ id: session }) => {
    const index = Math.max(0, sessions.layout.tabs.indexOf(session) + step);
    return attempt('move_tab', { session, index });
  });
}

const moveTabRight = moveTab('session.moveRight', 'Move tab right', 'Ctrl+Shift+PageDown', 1);
const moveTabLeft = moveTab('session.moveLeft', 'Move tab left', 'Ctrl+Shift+PageUp', -1);

const reopenTab: Action = {
  id: 'session.reopen',
  title: 'Reopen the last hidden tab',
  shortcut: 'Mod+Shift+T',
  enabled: () => sessions.layout.hidden.length > 0,
  run: () => attempt('reopen_tab', {}),
};

const pinning = (id: string, title: string, pinned: boolean) =>
  sessionAction(
    { id, title },
    ({ id }) => attempt('pin_session', { session: id, pinned }),
    (session) => session.pinned !== pinned,
  );

export const pin = pinning('session.pin', 'Pin session', true);
export const unpin = pinning('session.unpin', 'Unpin session', false);

export const copyResumeCommand = sessionAction(
  { id: 'session.copyResume', title: 'Copy resume command' },
  ({ id }) =>
    call('copy_resume_command', { session: id }).then(
      (isFree) => toast(isFree ? 'Copied.' : 'Copied. Codex lets go of the thread in a minute.'),
      reportFailure,
    ),
  ({ thread, turnStartedAt }) => thread !== null && turnStartedAt === null,
);

export const deleteSession = sessionAction(
  { id: 'session.delete', title: 'Delete from Lectern' },
  async (session) => {
    const { default: DeleteDialog } = await import('./DeleteDialog.svelte');
    return leave('Delete session', session, () => openDialog(DeleteDialog, { session }));
  },
  ({ turnStartedAt }) => turnStartedAt === null,
);

export const locateWorkspace = workspaceAction(
  { id: 'workspace.locate', title: 'Locate folder' },
  async (workspace) => {
    const host = hostOf(workspace);
    if (!host) return attempt('locate_workspace', { workspace });
    const folder = await chooseRemoteFolder(host.id, 'Locate the folder');
    return folder && attempt('move_remote_workspace', { workspace, folder });
  },
);

export const actions = [
  addWorkspace,
  restartBackend,
  removeWorkspace,
  rename,
  suggestTitle,
  ...folderActions,
  hideTab,
  closeSession,
  archiveSession,
  reopenSession,
  stop,
  nextTab,
  previousTab,
  ...numberedTabs,
  moveTabRight,
  moveTabLeft,
  reopenTab,
  pin,
  unpin,
  copyResumeCommand,
  deleteSession,
  locateWorkspace,
];
