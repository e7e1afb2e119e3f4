import { messageOf } from '../core/bridge';
import { toast } from '../kit/toasts.svelte';

/** Shows what a call rejected with. */
export function reportFailure(failure: unknown): undefined {
  toast(messageOf(failure));
}
