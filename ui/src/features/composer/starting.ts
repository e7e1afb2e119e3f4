// Starting a session, which is an empty one if the workspace has one.

import { call } from '../../core/bridge';
import { hostIdOf } from '../../core/hosts/ids';
import { workspaceAction } from '../../core/sessions/actions';
import { sessions } from '../../core/sessions/sessions.svelte';
import { showSession } from '../../core/sessions/show';
import { reportFailure } from '../../core/toasts.svelte';
import { draftOf } from './draft.svelte';

/** Each waits for the last on its host, or two quick keys would both find no empty session. */
const starting = new Map<number, Promise<unknown>>();

async function start(workspace: number): Promise<unknown> {
  // What is typed from now on is meant for the new session.
  const blank =
    sessions.activeId !== null && draftOf(sessions.activeId).isEmpty && sessions.activeId;
  const empty = await call('empty_sessions', { workspace });
  const rank = (id: number) => +(id === sessions.activeId) + +sessions.layout.tabs.includes(id);
  for (const session of empty.sort((a, b) => rank(b) - rank(a))) {
    const draft = draftOf(session);
    await draft.loaded;
    if (!draft.isEmpty && session !== blank) continue;
    await call('renew_session', { session });
    return showSession(session);
  }
  return call('new_session', { workspace });
}

export const newSession = workspaceAction(
  { id: 'session.new', title: 'New session', shortcut: 'Mod+N' },
  (workspace) => {
    const last = starting.get(hostIdOf(workspace)) ?? Promise.resolve();
    const started = last.then(() => start(workspace)).catch(reportFailure);
    starting.set(hostIdOf(workspace), started);
    return started;
  },
);
