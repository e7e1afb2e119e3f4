// The steps of a fork: what it leaves behind, the user's answers, the undo, and the fork itself.

import type { ForkPlan, ForkPoint } from '../../contract';
import { call } from '../../core/bridge';
import { sessions, untilKnown } from '../../core/sessions/sessions.svelte';
import { reportFailure, withProgress } from '../../core/toasts.svelte';
import { closeDialog, openDialog } from '../../kit/dialogs';
import { draftOf } from '../composer/draft.svelte';
import { sendDraft } from '../composer/sending';
import { previewUndo } from '../undo/preview';
import BranchDialog from './BranchDialog.svelte';
import type { Intent } from './intent';

/** The sessions that are being forked, so that a double click makes one fork. */
const forking = new Set<number>();

export async function begin(session: number, point: ForkPoint, intent: Intent): Promise<void> {
  let plan: ForkPlan;

  const ask = (text: string) => openDialog(BranchDialog, { intent, plan, text, onanswer });

  async function onanswer(text: string, undoes: boolean) {
    closeDialog();
    const target = { type: 'turnsAfter', block: plan.lastKept } as const;
    if (undoes && !(await previewUndo(session, target))) return ask(text);
    // After a failure, an edit is not lost.
    if (!(await alone(() => fork(text))) && intent === 'edit') ask(text);
  }

  async function fork(text: string) {
    const place = sessions.layout.tabs.indexOf(session);
    const made = await untilKnown(await call('fork', { session, point }));
    if (plan.message) {
      draftOf(made.id).restore({ ...plan.message, text });
      sendDraft(made);
    }
    if (place < 0) return;
    await call('move_tab', { session: made.id, index: place + 1 });
    // The new line takes the old one's tab, and links back to it.
    if (plan.message) await call('hide_tab', { session });
  }

  /** Says whether `step` ran and worked. */
  async function alone(step: () => Promise<unknown>) {
    if (forking.has(session)) return false;
    forking.add(session);
    try {
      await withProgress('Forking…', step(), { type: 'fork', session });
      return true;
    } catch (failure) {
      reportFailure(failure);
      return false;
    } finally {
      forking.delete(session);
    }
  }

  await alone(async () => {
    plan = await call('plan_fork', { session, point });
    const text = plan.message?.text ?? '';
    return intent === 'edit' || plan.changingTurns > 0 ? ask(text) : fork(text);
  });
}
