// The window's copy of the workspaces, the sessions and the tabs.

import type { Layout, Session, Workspace } from '../../contract';
import type { Target } from '../actions/registry';
import { onUpdate } from '../updates';

class Sessions {
  workspaces = $state.raw<Workspace[]>([]);
  /** Replaced whole on each change: one signal is far cheaper than thousands. */
  byId = $state.raw<ReadonlyMap<number, Session>>(new Map());
  layout = $state.raw<Layout>({ tabs: [], active: null, workspace: null, hidden: [] });
  /** The session whose title is being edited, and where. */
  renaming = $state.raw<{ session: number; where: 'tab' | 'tree' }>();

  readonly activeId = $derived(this.layout.active);
  readonly active = $derived(this.activeId === null ? undefined : this.byId.get(this.activeId));
  readonly tabs = $derived(this.layout.tabs.flatMap((id) => this.byId.get(id) ?? []));
  /** Where a new session goes. */
  readonly selectedWorkspace = $derived(this.layout.workspace);
  /** The active session's workspace, or else the selected one. */
  readonly workspace = $derived(
    this.workspaceWith(this.active?.workspace ?? this.selectedWorkspace),
  );

  workspaceWith(id: number | null | undefined): Workspace | undefined {
    return this.workspaces.find((workspace) => workspace.id === id);
  }

  /** The session that an action works on. */
  targeted(target: Target): Session | undefined {
    return target.session === undefined ? this.active : this.byId.get(target.session);
  }
}

export const sessions = new Sessions();

/** The attempts of a group share a title, so each has its number before that. */
export function titleOf({ title, attempt }: Session): string {
  return `${attempt ? `#${attempt.number} ` : ''}${title ?? 'Untitled'}`;
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity
const awaited = new Map<number, (session: Session) => void>();

/** A command's answer can overtake the update that tells of the session it made. */
export async function untilKnown(id: number): Promise<Session> {
  return sessions.byId.get(id) ?? new Promise((resolve) => awaited.set(id, resolve));
}

function change(edit: (byId: Map<number, Session>) => void) {
  const byId = new Map(sessions.byId);
  edit(byId);
  sessions.byId = byId;
}

onUpdate('workspaces', ({ workspaces }) => (sessions.workspaces = workspaces));
onUpdate('layout', ({ layout }) => (sessions.layout = layout));
onUpdate('deleted', ({ session }) => change((byId) => byId.delete(session)));
onUpdate('sessions', (update) =>
  change((byId) => {
    for (const session of update.sessions) {
      byId.set(session.id, session);
      awaited.get(session.id)?.(session);
      awaited.delete(session.id);
    }
  }),
);
