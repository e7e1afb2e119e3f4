import { attempt } from '../attempt';
import { focusComposer } from '../focus';
import { sessions } from './sessions.svelte';

/** Switches to a session, ready to type. */
export function showSession(session: number): void {
  if (session === sessions.activeId) focusComposer();
  else attempt('show_session', { session });
}
