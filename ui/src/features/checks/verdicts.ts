import type { Check, CheckState, CheckVerdict, Session } from '../../contract';
import { sessions } from '../../core/sessions/sessions.svelte';
import { counted } from '../../kit/words';

const WORDS: Record<CheckState, string> = {
  running: 'Checking',
  passed: 'Check passed',
  failed: 'Check failed',
  timedOut: 'Check ran out of time',
  stopped: 'Check stopped',
  notRun: 'Check could not run',
};

/** The verdict, for as long as the files are those that it was given for. */
export function currentVerdict({ verdict }: Session): CheckVerdict | undefined {
  return verdict?.stale ? undefined : verdict;
}

export function wordsFor({ state, round }: CheckVerdict): string {
  const hasRounds = round > 0 && ['passed', 'failed', 'timedOut'].includes(state);
  return hasRounds ? `${WORDS[state]} after ${counted(round, 'round')} of repair` : WORDS[state];
}

export function hasFailed(verdict: CheckVerdict | undefined): boolean {
  return !!verdict && ['failed', 'timedOut', 'notRun'].includes(verdict.state);
}

export function nameOf({ command }: Check): string {
  return command.type === 'action' ? command.name : command.line;
}

/** The one that was last used in the workspace, or else its test action. Always in the sandbox. */
export function usualCheck(workspace: number): Check | null {
  const names = sessions.workspaceWith(workspace)?.actions.map(({ name }) => name) ?? [];
  const canRun = ({ command }: Check) => command.type === 'line' || names.includes(command.name);
  const last = [...sessions.byId.values()]
    .filter((it) => it.workspace === workspace && it.check && canRun(it.check))
    .sort((a, b) => b.updatedAt - a.updatedAt)[0]?.check;
  if (last) return { ...last, unsandboxed: false };
  const name = names.find((it) => /test|check/i.test(it));
  return name ? { command: { type: 'action', name }, repairs: 0, unsandboxed: false } : null;
}
