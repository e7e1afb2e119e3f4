import { openDialog } from '../kit/dialogs';
import { defineSessionAction, defineWorkspaceAction } from '../sessions/actions';

export const newWorktreeSession = defineWorkspaceAction(
  { id: 'worktree.new', title: 'New session in a worktree', shortcut: 'Mod+Shift+N' },
  async (workspace) => openDialog((await import('./NewDialog.svelte')).default, { workspace }),
);

export const applyWorktree = defineSessionAction(
  { id: 'worktree.apply', title: 'Apply to workspace' },
  async ({ id }) => openDialog((await import('./ApplyDialog.svelte')).default, { session: id }),
  ({ worktree, hindrance }) => worktree !== null && hindrance !== 'rootGone',
);
