// Actions that these views offer as a next step. They are found by id, since their own modules
// lead here.

import { allActions, type Action } from '../../core/actions/registry';
import { closeDialog } from '../../kit/dialogs';

type Id = 'commit.open' | 'git.switch' | 'git.push' | 'git.pullRequest' | 'git.abortMerge';

export function actionsWith(id: Id): Action[] {
  return allActions().filter((action) => action.id === id);
}

/** Leaves a dialog for an action on its session. */
export function goOn(id: Id, session: number): void {
  closeDialog();
  actionsWith(id)[0]?.run({ session });
}
