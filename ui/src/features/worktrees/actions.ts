import { attempt } from '../../core/attempt';
import { sessionAction, workspaceAction } from '../../core/sessions/actions';
import { openDialog } from '../../kit/dialogs';

export const newWorktreeSession = workspaceAction(
  { id: 'worktree.new', title: 'New session in a worktree', shortcut: 'Mod+Shift+N' },
  async (workspace) => openDialog((await import('./NewDialog.svelte')).default, { workspace }),
);

export const applyWorktree = sessionAction(
  { id: 'worktree.apply', title: 'Apply to workspace' },
  async ({ id }) => openDialog((await import('./ApplyDialog.svelte')).default, { session: id }),
  ({ worktree, hindrance }) => worktree !== null && hindrance !== 'rootGone',
);

export const rerunSetup = sessionAction(
  { id: 'worktree.setup', title: 'Run set-up again' },
  ({ id }) => attempt('rerun_setup', { session: id }),
  ({ worktree, hindrance, settingUp }) =>
    worktree !== null && hindrance !== 'rootGone' && !settingUp,
);

export const actions = [newWorktreeSession, applyWorktree, rerunSetup];
