// A session's model, effort, access and plan mode.

import type { Model, Session, SessionChoice } from '../../../contract';
import { attempt } from '../../../core/attempt';
import { sessionAction } from '../../../core/sessions/actions';
import { loadOffer, whyUnsupported, offers } from './offers.svelte';

class Picking {
  open = $state<string>();
}

/** The id of the action whose list is open. */
export const picking = new Picking();

function pickerAction(name: string, shortcut: string) {
  const id = `composer.${name}`;
  return sessionAction({ id, title: `Change the ${name}`, shortcut }, ({ workspace }) => {
    picking.open = id;
    if (name !== 'access' && !offers.has(workspace)) loadOffer(workspace);
  });
}

export const pickModel = pickerAction('model', 'Mod+Alt+M');
export const pickEffort = pickerAction('effort', 'Mod+Alt+E');
export const pickAccess = pickerAction('access', 'Mod+Alt+A');

export const togglePlan = sessionAction(
  { id: 'composer.plan', title: 'Toggle plan mode', shortcut: 'Mod+Alt+P' },
  (session) => choose(session, { type: 'plan', on: !session.choices.plan }),
  (session) => !whyUnsupported(session, 'planMode'),
);

export function choose({ id }: Session, choice: SessionChoice): Promise<boolean> {
  return attempt('choose', { session: id, choice });
}

function listed({ workspace }: Session, name?: string): Model | undefined {
  return offers.get(workspace)?.models.find(({ id }) => id === name);
}

/** What the session's next message will go with, as far as that is known. */
export function inUse(session: Session) {
  const { choices, setup } = session;
  const model = choices.model ?? setup?.model;
  const known = listed(session, model);
  return {
    model,
    effort: choices.effort ?? setup?.effort ?? known?.defaultEffort ?? undefined,
    efforts: known?.efforts.length ? known.efforts : ['low', 'medium', 'high'],
  };
}

/** An effort that the new model lacks gives way to its default. */
export async function chooseModel(session: Session, name: string): Promise<void> {
  const effort = session.choices.effort ?? session.setup?.effort;
  const next = listed(session, name);
  if (effort && next?.defaultEffort && !next.efforts.includes(effort)) {
    await choose(session, { type: 'effort', name: next.defaultEffort });
  }
  await choose(session, { type: 'model', name });
}
