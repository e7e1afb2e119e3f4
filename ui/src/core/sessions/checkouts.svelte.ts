// How the root of each open session stands in git.

import { SvelteMap } from 'svelte/reactivity';
import type { BranchStatus, Session } from '../../contract';
import { onUpdate } from '../updates';
import { sessions } from './sessions.svelte';

const byRoot = new SvelteMap<string, BranchStatus>();

onUpdate('checkout', ({ root, status }) =>
  status ? byRoot.set(root, status) : byRoot.delete(root),
);

export function rootOf({ worktree, workspace }: Session): string {
  return worktree?.root ?? sessions.workspaceWith(workspace)?.path ?? '';
}

/** Nothing outside a repository, or until its root has been open in a tab. */
export function checkoutOf(session: Session): BranchStatus | undefined {
  return byRoot.get(rootOf(session));
}

/** Its branch, or its commit while it is on none. */
export function headOf({ branch, commit }: BranchStatus): string {
  return branch ?? commit?.slice(0, 7) ?? '';
}
