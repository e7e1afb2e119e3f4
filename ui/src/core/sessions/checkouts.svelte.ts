// How the root of each open session stands in git.

import { SvelteMap } from 'svelte/reactivity';
import type { BranchStatus, Session } from '../../contract';
import { onHost, pathKey } from '../hosts/ids';
import { onUpdate } from '../updates';
import { sessions } from './sessions.svelte';

const byRoot = new SvelteMap<string, BranchStatus>();

onUpdate('checkout', ({ host, root, status }) =>
  status ? byRoot.set(pathKey(host, root), status) : byRoot.delete(pathKey(host, root)),
);

export function rootOf({ worktree, workspace }: Session): string {
  return worktree?.root ?? sessions.workspaceWith(workspace)?.path ?? '';
}

/** Nothing outside a repository, or until its root has been open in a tab. */
export function checkoutOf(session: Session): BranchStatus | undefined {
  return byRoot.get(onHost(session.id, rootOf(session)));
}

/** Its branch, or its commit while it is on none. */
export function headOf({ branch, commit }: BranchStatus): string {
  return branch ?? commit?.slice(0, 7) ?? '';
}
