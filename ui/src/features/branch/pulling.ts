// A fetch or a pull that goes through shows no dialog.

import type { Failure, PullStrategy, RemoteBranch } from '../../contract';
import { call } from '../../core/bridge';
import { reportFailure, toast, withProgress } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';
import { counted } from '../../kit/words';
import PullDialog from './PullDialog.svelte';

export async function fetchAll(session: number): Promise<void> {
  const fetched = call('fetch', { session });
  await withProgress('Fetching…', fetched, { type: 'fetch', session }).then(
    () => toast('Fetched.'),
    reportFailure,
  );
}

/** With no `from`, it pulls the upstream. */
export async function pull(
  session: number,
  from: RemoteBranch | null = null,
  strategy: PullStrategy | null = null,
): Promise<void> {
  const pulled = call('pull', { session, from, strategy });
  const outcome = await withProgress('Pulling…', pulled, { type: 'pull', session }).catch(
    (failure: Failure) => ({ type: 'failed' as const, ...failure }),
  );
  if (outcome.type === 'pulled') {
    toast(
      outcome.commits ? `Pulled ${counted(outcome.commits, 'commit')}.` : 'Already up to date.',
    );
  } else if (outcome.type !== 'failed' || outcome.code !== 'CANCELLED') {
    const retry = (chosen = strategy) => pull(session, from, chosen);
    openDialog(PullDialog, { session, outcome, retry });
  }
}
