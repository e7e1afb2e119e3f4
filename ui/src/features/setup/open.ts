import { sessions } from '../../core/sessions/sessions.svelte';
import { openDialog } from '../../kit/dialogs';
import type { SetupTab } from './titles';

/** Shows what Codex is set up to do in the active session's folder. */
export async function openSetup(first: SetupTab = 'mcp'): Promise<void> {
  const session = sessions.active;
  if (session) openDialog((await import('./SetupDialog.svelte')).default, { session, first });
}
