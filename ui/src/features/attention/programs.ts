import type { TerminalProgram } from '../../contract';
import { call } from '../../core/bridge';
import { reportFailure } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';

/** Does `then`, which is called `doing`. If it would end programs in terminals, it asks first. */
export async function askBeforeEnding(
  doing: string,
  wouldEnd: (program: TerminalProgram) => boolean,
  then: () => unknown,
): Promise<unknown> {
  const programs = (await call('terminal_programs', {}).catch(reportFailure))?.filter(wouldEnd);
  if (!programs?.length) return then();
  openDialog((await import('./ProgramsDialog.svelte')).default, { doing, programs, then });
}
