import type { Leftover, Operation } from '../../contract';
import { placeName } from '../../core/hosts/hosts.svelte';
import { sessions } from '../../core/sessions/sessions.svelte';
import { onUpdate } from '../../core/updates';
import { openDialog } from '../../kit/dialogs';
import { callsOf } from './calls';

class Attention {
  readonly calls = $derived(callsOf(sessions.byId.values(), sessions.workspaces));
  leftovers = $state.raw<Leftover[]>([]);
  operations = $state.raw<Operation[]>([]);
}

export const attention = new Attention();

/** The name of the workspace that a session is in. */
export function placeOf(session: number): string {
  return placeName(sessions.workspaceWith(sessions.byId.get(session)?.workspace));
}

/** Whether a turn, a sub-agent or a command is running in a workspace. */
export function isAtWork(workspace: number): boolean {
  const hasLeftover = (id: number) => attention.leftovers.some(({ at }) => at.session === id);
  return [...sessions.byId.values()].some(
    (it) =>
      it.workspace === workspace &&
      (it.turnStartedAt !== null || it.activity === 'running' || hasLeftover(it.id)),
  );
}

onUpdate('attention', ({ leftovers }) => (attention.leftovers = leftovers));
onUpdate('operations', ({ operations }) => (attention.operations = operations));
onUpdate('askToQuit', async () => openDialog((await import('./QuitDialog.svelte')).default, {}));
