import type { Session } from '../../contract';
import { sessionAction } from '../../core/sessions/actions';
import { openDialog } from '../../kit/dialogs';
import { preload } from '../../kit/lazy.svelte';
import type { Report } from './reports';

const loadView = preload(() => import('./CommitDialog.svelte'));
const hasRoot = ({ hindrance }: Session) => hindrance !== 'rootGone';

export async function showCommit(session: number, undoes?: Report | true): Promise<void> {
  openDialog((await loadView()).default, { session, undoes });
}

export const commit = sessionAction(
  { id: 'commit.open', title: 'Commit…', shortcut: 'Mod+Shift+G' },
  ({ id }) => showCommit(id),
  hasRoot,
);

const undoCommit = sessionAction(
  { id: 'commit.undo', title: 'Undo the last commit' },
  ({ id }) => showCommit(id, true),
  hasRoot,
);

export const actions = [commit, undoCommit];
