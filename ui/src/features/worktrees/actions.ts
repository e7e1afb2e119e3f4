import type { Session, Transfer } from '../../contract';
import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { sessionAction, workspaceAction } from '../../core/sessions/actions';
import { openDialog } from '../../kit/dialogs';
import { leaveWorktree } from './leave';

const hasWorktree = ({ worktree, hindrance }: Session) =>
  worktree !== null && hindrance !== 'rootGone';

export const newWorktreeSession = workspaceAction(
  { id: 'worktree.new', title: 'New session in a worktree', shortcut: 'Mod+Shift+N' },
  async (workspace) => openDialog((await import('./NewDialog.svelte')).default, { workspace }),
);

/** Opens the preview of a transfer, or the conflicts. Each of the two can lead to the other. */
export async function openTransfer(
  session: Session,
  view: Transfer | 'conflicts',
  onlanded?: () => unknown,
): Promise<void> {
  const go = (next: typeof view) => openTransfer(session, next, onlanded);
  if (view === 'conflicts') {
    openDialog((await import('./ConflictsDialog.svelte')).default, { session, go });
  } else {
    const { default: TransferDialog } = await import('./TransferDialog.svelte');
    openDialog(TransferDialog, { session, transfer: view, go, onlanded });
  }
}

const opening = (id: string, title: string, view: Transfer | 'conflicts') =>
  sessionAction({ id, title }, (session) => openTransfer(session, view), hasWorktree);

export const applyWorktree = opening('worktree.apply', 'Apply to workspace', 'loose');
export const updateWorktree = opening('worktree.update', 'Update from workspace', 'update');
export const settleConflicts = opening('worktree.conflicts', 'Settle conflicts…', 'conflicts');
export const undoTransfer = opening('worktree.undo', 'Undo landing or update…', 'undo');

export const cleanUp = sessionAction(
  { id: 'worktree.cleanUp', title: 'Clean up…' },
  (session) => leaveWorktree(session, () => attempt('close_session', { session: session.id })),
  hasWorktree,
);

export const listWorktrees: Action = {
  id: 'worktree.list',
  title: 'Worktrees…',
  run: async () => {
    const { default: WorktreesDialog } = await import('./WorktreesDialog.svelte');
    openDialog(WorktreesDialog, { reopen: () => listWorktrees.run({}) });
  },
};

export const rerunSetup = sessionAction(
  { id: 'worktree.setup', title: 'Run set-up again' },
  ({ id }) => attempt('rerun_setup', { session: id }),
  (session) => hasWorktree(session) && !session.settingUp,
);

export const actions = [
  newWorktreeSession,
  applyWorktree,
  opening('worktree.landCommit', 'Land as one commit…', 'oneCommit'),
  opening('worktree.landCommits', 'Land keeping the commits…', 'commits'),
  updateWorktree,
  settleConflicts,
  undoTransfer,
  cleanUp,
  listWorktrees,
  rerunSetup,
];
