import { call, messageOf, type Args, type CommandName } from './bridge';
import { toast } from './toasts.svelte';

/** Runs a command whose result is not needed, and shows its failure. Says whether it worked. */
export async function attempt<Name extends CommandName>(
  name: Name,
  args: Args<Name>,
): Promise<boolean> {
  try {
    await call(name, args);
    return true;
  } catch (failure) {
    toast(messageOf(failure));
    return false;
  }
}
