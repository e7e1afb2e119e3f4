// The sessions tree as a flat list of rows.

import type { Session, Workspace } from '../contract';

/** The most pressing first. */
const MARKS = ['waiting', 'failed', 'running', 'unread'] as const;
export type Mark = (typeof MARKS)[number];

export type TreeRow = { key: string; level: number; workspace: Workspace; mark?: Mark } & (
  | { type: 'workspace'; expanded: boolean }
  | { type: 'closed'; expanded: boolean; count: number }
  | { type: 'session'; session: Session }
);

export function markOf({ activity, unread }: Session): Mark | undefined {
  if (activity !== 'idle') return activity;
  return unread ? 'unread' : undefined;
}

export const workspaceKey = (id: number) => `workspace-${id}`;
export const sessionKey = (id: number) => `session-${id}`;

/** Each workspace with its sessions, the latest first, and then a branch for the closed ones. */
export function treeRows(
  workspaces: Workspace[],
  sessions: Iterable<Session>,
  expandedKeys: ReadonlySet<string>,
): TreeRow[] {
  const byWorkspace = new Map(workspaces.map(({ id }) => [id, [] as Session[]]));
  for (const session of sessions) byWorkspace.get(session.workspace)?.push(session);
  return workspaces.flatMap((workspace): TreeRow[] => {
    const own = byWorkspace.get(workspace.id) ?? [];
    const open = own.filter((session) => !session.closed);
    const key = workspaceKey(workspace.id);
    const root = { type: 'workspace', key, level: 1, workspace } as const;
    if (!expandedKeys.has(key)) {
      const marks = new Set(open.map(markOf));
      return [{ ...root, expanded: false, mark: MARKS.find((mark) => marks.has(mark)) }];
    }
    const closed = own.filter((session) => session.closed);
    return [
      { ...root, expanded: true },
      ...sessionRows(workspace, open, 2),
      ...closedRows(workspace, closed, expandedKeys),
    ];
  });
}

function closedRows(
  workspace: Workspace,
  closed: Session[],
  expandedKeys: ReadonlySet<string>,
): TreeRow[] {
  if (closed.length === 0) return [];
  const key = `closed-${workspace.id}`;
  const expanded = expandedKeys.has(key);
  return [
    { type: 'closed', key, level: 2, workspace, expanded, count: closed.length },
    ...(expanded ? sessionRows(workspace, closed, 3) : []),
  ];
}

function sessionRows(workspace: Workspace, sessions: Session[], level: number): TreeRow[] {
  return sessions
    .sort((a, b) => b.updatedAt - a.updatedAt || b.id - a.id)
    .map((session) => {
      const key = sessionKey(session.id);
      return { type: 'session', key, level, workspace, session, mark: markOf(session) };
    });
}
