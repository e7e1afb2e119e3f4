import type { Session } from '../../contract';
import { checkoutOf, headOf } from './checkouts.svelte';

/** The branch that a session works on, as far as that is known. */
export function branchOf(session: Session): string | undefined {
  const checkout = checkoutOf(session);
  return checkout ? headOf(checkout) : session.worktree?.branch;
}
