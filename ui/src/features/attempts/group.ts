import type { Session } from '../../contract';
import { attemptsWith } from '../../core/sessions/attempts';
import { sessions } from '../../core/sessions/sessions.svelte';

export const ATTEMPTS_PANE = 'attempts';

/** The open attempts of a session's group, in order. */
export const groupOf = (session: Session) => attemptsWith(session, sessions.byId.values());

export const othersOf = (session: Session) =>
  groupOf(session).filter(({ id }) => id !== session.id);
