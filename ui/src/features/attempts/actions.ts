import type { Session } from '../../contract';
import { attempt } from '../../core/attempt';
import { sessionAction } from '../../core/sessions/actions';
import { isBusy } from '../../core/sessions/attempts';
import { openDialog } from '../../kit/dialogs';
import { draftOf } from '../composer/draft.svelte';
import { openTransfer } from '../worktrees/actions';
import { groupOf, othersOf } from './group';

const isAttempt = ({ attempt, closed }: Session) => attempt !== undefined && !closed;
const hasOthers = (session: Session) => isAttempt(session) && othersOf(session).length > 0;

export const startAttempts = sessionAction(
  { id: 'attempts.start', title: 'Send as attempts…', shortcut: 'Mod+Alt+Enter' },
  async (session) => openDialog((await import('./StartDialog.svelte')).default, { session }),
);

export const compareAttempts = sessionAction(
  { id: 'attempts.compare', title: 'Compare attempts…' },
  async (session) => (await import('./showing')).compare(session),
  isAttempt,
);

export const sendDraftToAll = sessionAction(
  { id: 'attempts.send', title: 'Send to all attempts' },
  (session) => {
    const open = draftOf(session.id);
    // Problems that are on show have been seen, so sending again overrules them.
    const anyway = open.problems.length > 0;
    open.send(async (draft) => (await import('./sending')).sendToAll(session, draft, anyway));
  },
  (session) => hasOthers(session) && !draftOf(session.id).isEmpty && !draftOf(session.id).isCommand,
);

async function chooseFor(session: Session, purpose: 'add' | 'retry') {
  openDialog((await import('./ChoicesDialog.svelte')).default, { session, purpose });
}

export const addAttempt = sessionAction(
  { id: 'attempts.add', title: 'Add an attempt…' },
  (session) => chooseFor(session, 'add'),
  isAttempt,
);

export const retry = (session: Session) => chooseFor(session, 'retry');

export async function stop({ id: session, settingUp }: Session): Promise<void> {
  if ((await attempt('stop', { session })) && settingUp) await attempt('stop_setup', { session });
}

export const stopAll = sessionAction(
  { id: 'attempts.stop', title: 'Stop all attempts' },
  (session) => Promise.all(groupOf(session).filter(isBusy).map(stop)),
  (session) => groupOf(session).some(isBusy),
);

/** Asks first. `kept` is shown afterwards. */
async function discard(going: Session[], kept?: Session): Promise<void> {
  openDialog((await import('./DiscardDialog.svelte')).default, { going, kept });
}

export const keepAttempt = sessionAction(
  { id: 'attempts.keep', title: 'Keep this attempt…' },
  (session) => {
    const rest = () => othersOf(session).length > 0 && discard(othersOf(session), session);
    // One that has only answered has nothing to land.
    return session.changed?.files ? openTransfer(session, 'loose', rest) : rest();
  },
  (session) =>
    isAttempt(session) &&
    !isBusy(session) &&
    session.hindrance !== 'rootGone' &&
    (!!session.changed?.files || hasOthers(session)),
);

export const discardOthers = sessionAction(
  { id: 'attempts.discardOthers', title: 'Discard the other attempts…' },
  (session) => discard(othersOf(session), session),
  hasOthers,
);

export const discardAttempt = sessionAction(
  { id: 'attempts.discard', title: 'Discard this attempt…' },
  (session) => discard([session]),
  isAttempt,
);

export const discardAll = sessionAction(
  { id: 'attempts.discardAll', title: 'Discard all attempts…' },
  (session) => discard(groupOf(session)),
  hasOthers,
);

export const groupMenu = [
  [compareAttempts, addAttempt],
  [stopAll, discardAll],
];
export const attemptMenu = [keepAttempt, discardOthers, discardAttempt];

export const actions = [startAttempts, sendDraftToAll, ...groupMenu.flat(), ...attemptMenu];
