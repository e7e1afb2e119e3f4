import type { Failure, Session } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { toast, withProgress } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';

/** Offers to remove a session's worktree, if it is the last to use one, and then goes on. */
export async function leaveWorktree(session: Session, then: () => unknown): Promise<unknown> {
  const { workspace, worktree } = session;
  if (!worktree) return then();
  const looking = call('worktree_leftovers', { session: session.id });
  let leftovers;
  try {
    const cancels = { type: 'worktreeLeftovers', session: session.id } as const;
    leftovers = await withProgress('Looking through the worktree…', looking, cancels);
  } catch (failure) {
    if ((failure as Failure).code === 'CANCELLED') return;
    toast(`The worktree is kept. ${messageOf(failure)}`);
  }
  if (!leftovers) return then();
  openDialog((await import('./RemoveDialog.svelte')).default, {
    workspace,
    worktree,
    leftovers,
    then,
  });
}
