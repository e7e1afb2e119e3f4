import type { PullRequest, PullRequestCheckState } from '../../contract';
import { counted } from '../../kit/words';

export type State = PullRequestCheckState | 'open' | 'merged' | 'closed';

/**
 * A request in a few words. It has `passed` only if that is known of the commit that is checked
 * out. `isCurrent` is false when the forge could not be asked the last time.
 */
export function summarise(
  { state, checks, commit }: PullRequest,
  head: string | null,
  isCurrent: boolean,
): { state: State; words: string } {
  if (state === 'merged') return { state, words: 'Merged' };
  if (!isCurrent || state === 'unknown') return { state: 'unknown', words: 'State unknown' };
  if (state === 'closed') return { state, words: 'Closed' };
  if (!checks) return { state: 'unknown', words: 'Its checks could not be read' };
  const where = commit === head ? '' : ` at ${commit.slice(0, 7)}, which is not checked out`;
  for (const state of ['failed', 'pending', 'unknown', 'passed'] as const) {
    const count = checks.filter((check) => check.state === state).length;
    if (count === 0) continue;
    const words = `${counted(count, 'check')} ${state}${where}`;
    return { state: state === 'passed' && where ? 'open' : state, words };
  }
  return { state: 'open', words: 'No checks have run' };
}
