import type { Session } from '../../contract';
import type { Action, Target } from '../actions/registry';
import { sessions } from './sessions.svelte';

type Naming = Pick<Action, 'id' | 'title' | 'shortcut'>;

/** An action on a session, enabled where there is one and `applies` agrees. */
export function sessionAction(
  naming: Naming,
  run: (session: Session, target: Target) => unknown,
  applies: (session: Session) => boolean = () => true,
): Action {
  return {
    ...naming,
    enabled(target) {
      const session = sessions.targeted(target);
      return session !== undefined && applies(session);
    },
    run(target) {
      const session = sessions.targeted(target);
      return session && run(session, target);
    },
  };
}

/** An action on a workspace, enabled where there is one. */
export function workspaceAction(naming: Naming, run: (workspace: number) => unknown): Action {
  const targeted = (target: Target) => target.workspace ?? sessions.selectedWorkspace;
  return {
    ...naming,
    enabled: (target) => targeted(target) !== null,
    run(target) {
      const workspace = targeted(target);
      return workspace !== null && run(workspace);
    },
  };
}
