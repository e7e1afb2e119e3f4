// Going to an attempt, or to the comparison of its group. A group takes one tab.

import { tick } from 'svelte';
import type { Session } from '../../contract';
import { attempt } from '../../core/attempt';
import { focusComposer } from '../../core/focus';
import { enterPane } from '../../core/panes/focus';
import { sidePane } from '../../core/panes/panes.svelte';
import { attemptsWith } from '../../core/sessions/attempts';
import { sessions } from '../../core/sessions/sessions.svelte';
import { onUpdate } from '../../core/updates';
import { ATTEMPTS_PANE, groupOf } from './group';

/** A command's answer can overtake the update that tells of the new layout. */
let awaited: { session: number; resolve: () => void } | undefined;
onUpdate('layout', ({ layout }) => {
  if (awaited && layout.active === awaited.session) awaited.resolve();
});

/** Makes it the active session, in place of the others of its group. Says whether that worked. */
export async function turnTo(session: Session): Promise<boolean> {
  const others = attemptsWith(session, sessions.tabs).filter(({ id }) => id !== session.id);
  if (sessions.activeId !== session.id) {
    const shown = new Promise<void>((resolve) => (awaited = { session: session.id, resolve }));
    if (!(await attempt('show_session', { session: session.id }))) return false;
    // The composer takes the focus at each switch.
    await shown.then(tick);
  }
  for (const { id } of others) await attempt('hide_tab', { session: id });
  return true;
}

/** Shows its conversation. */
export async function openAttempt(session: Session): Promise<void> {
  const isCovered = sidePane.current?.id === ATTEMPTS_PANE && sidePane.fills;
  if (!(await turnTo(session))) return;
  if (isCovered) sidePane.close();
  focusComposer();
}

/** Fills the window with its group. */
export async function compare(session: Session): Promise<void> {
  const group = groupOf(session);
  if (!group.some(({ id }) => id === sessions.activeId)) {
    const first = attemptsWith(session, sessions.tabs)[0] ?? group[0] ?? session;
    if (!(await turnTo(first))) return;
  }
  sidePane.fills = true;
  await enterPane(ATTEMPTS_PANE);
}
