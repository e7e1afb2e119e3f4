import { focusComposer } from '../composer/composer.svelte';
import { attempt } from '../core/attempt';
import { sessions } from './sessions.svelte';

/** Switches to a session, ready to type. */
export function showSession(session: number): void {
  if (session === sessions.activeId) focusComposer();
  else attempt('show_session', { session });
}
