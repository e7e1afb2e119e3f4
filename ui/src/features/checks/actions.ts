import type { Session } from '../../contract';
import { attempt } from '../../core/attempt';
import { sessionAction } from '../../core/sessions/actions';
import { revealBlock } from '../../core/transcript/reveal';
import { shown } from '../../core/transcript/transcript.svelte';
import { openDialog } from '../../kit/dialogs';
import { isChecking } from './checking';

const isFree = (session: Session) => session.turnStartedAt === null && !isChecking(session);

export const setCheck = sessionAction({ id: 'check.set', title: 'Set a check…' }, async (session) =>
  openDialog((await import('./CheckDialog.svelte')).default, { session }),
);

export const runCheck = sessionAction(
  { id: 'check.run', title: 'Run check' },
  ({ id }) => {
    shown.transcript?.goToEnd();
    return attempt('run_check', { session: id });
  },
  (session) => !!session.check && isFree(session),
);

export const stopCheck = sessionAction(
  { id: 'check.stop', title: 'Stop check' },
  ({ id }) => attempt('stop_check', { session: id }),
  isChecking,
);

export const showOutput = sessionAction(
  { id: 'check.output', title: "Show the check's output" },
  ({ id, verdict }) => verdict && revealBlock(id, verdict.block),
  ({ verdict }) => !!verdict,
);

export const sendFailure = sessionAction(
  { id: 'check.repair', title: 'Send check failure to Codex' },
  ({ id }) => {
    shown.transcript?.goToEnd();
    return attempt('send_check_failure', { session: id });
  },
  (session) =>
    isFree(session) &&
    session.verdict?.stale === false &&
    ['failed', 'timedOut'].includes(session.verdict.state),
);

export const startNow = sessionAction(
  { id: 'session.startNow', title: 'Start now' },
  ({ id }) => attempt('start_now', { session: id }),
  ({ placeInLine }) => !!placeInLine,
);

export const actions = [setCheck, runCheck, stopCheck, showOutput, sendFailure, startNow];
