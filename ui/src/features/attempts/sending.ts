import type { Draft, DraftProblem, Session } from '../../contract';
import { call } from '../../core/bridge';
import { toast } from '../../core/toasts.svelte';
import { hasComments, loadComments } from '../changes/comments.svelte';

/** Each attempt's own comments go along. If it gives problems, nothing was sent. */
export async function sendToAll(
  { id: session }: Session,
  { text, images }: Draft,
  anyway: boolean,
): Promise<DraftProblem[]> {
  const draft = { text: text.trimEnd(), images };
  const outcome = await call('send_to_attempts', { session, draft, anyway });
  outcome.failures.forEach(toast);
  await Promise.all(outcome.sessions.filter(hasComments).map(loadComments));
  return outcome.problems;
}
