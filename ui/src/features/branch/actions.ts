import type { Session } from '../../contract';
import { sessionAction } from '../../core/sessions/actions';
import { checkoutOf } from '../../core/sessions/checkouts.svelte';
import { openDialog } from '../../kit/dialogs';

const isInGit = (session: Session) => checkoutOf(session) !== undefined;
const isOnBranch = (session: Session) => !!checkoutOf(session)?.branch;

export const switchBranch = sessionAction(
  { id: 'git.switch', title: 'Switch or create a branch…' },
  async ({ id }) => openDialog((await import('./SwitchDialog.svelte')).default, { session: id }),
  isInGit,
);

export const fetchAll = sessionAction(
  { id: 'git.fetch', title: 'Fetch' },
  async ({ id }) => (await import('./pulling')).fetchAll(id),
  isInGit,
);

export const pull = sessionAction(
  { id: 'git.pull', title: 'Pull' },
  async ({ id }) => (await import('./pulling')).pull(id),
  isOnBranch,
);

export const push = sessionAction(
  { id: 'git.push', title: 'Push…' },
  async ({ id }) => openDialog((await import('./PushDialog.svelte')).default, { session: id }),
  isOnBranch,
);

export const pullRequest = sessionAction(
  { id: 'git.pullRequest', title: 'Pull request…' },
  async (session) => openDialog((await import('./RequestDialog.svelte')).default, { session }),
  isOnBranch,
);

export const abortMerge = sessionAction(
  { id: 'git.abortMerge', title: 'Abort the merge…' },
  async ({ id }) => openDialog((await import('./AbortDialog.svelte')).default, { session: id }),
  (session) => !!checkoutOf(session)?.isMerging,
);

export const actions = [switchBranch, fetchAll, pull, push, pullRequest, abortMerge];
