import type { TerminalProgram } from '../../contract';
import { callOn } from '../../core/bridge';
import { isOffline } from '../../core/hosts/hosts.svelte';
import { hostIdOf } from '../../core/hosts/ids';
import { reportFailure } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';

/**
 * Does `then`, which is called `doing`, to the thing whose id is `subject`. If it would end programs
 * in terminals, it asks first.
 */
export async function askBeforeEnding(
  doing: string,
  subject: number,
  wouldEnd: (program: TerminalProgram) => boolean,
  then: () => unknown,
): Promise<unknown> {
  if (isOffline(subject)) return then();
  const asked = callOn(hostIdOf(subject), 'terminal_programs', {});
  const programs = (await asked.catch(reportFailure))?.filter(wouldEnd);
  if (!programs?.length) return then();
  openDialog((await import('./ProgramsDialog.svelte')).default, { doing, programs, then });
}
