// The sessions tree as a flat list of rows.

import type { ListedThread, Session, Workspace } from '../../contract';
import { attemptsWith } from '../../core/sessions/attempts';
import { markOf, markOfAll, type Mark } from '../../core/sessions/marks';

export type TreeRow = { key: string; level: number; workspace: Workspace; mark?: Mark } & (
  | { type: 'workspace'; expanded: boolean }
  | { type: 'closed' | 'scheduled'; expanded: boolean; count: number }
  | { type: 'session'; session: Session }
  | { type: 'attempts'; expanded: boolean; first: Session; attempts: Session[] }
  | { type: 'thread'; thread: ListedThread }
  | { type: 'more'; listing: Listing }
);

/** A workspace's threads that are no session, as far as they have been asked for. */
export interface Listing {
  threads: ListedThread[];
  /** The cursor of the next older page. */
  next: string | null;
  loading?: 'latest' | 'older';
  failure?: string;
}

export const workspaceKey = (id: number) => `workspace-${id}`;
export const sessionKey = (id: number) => `session-${id}`;
const groupKey = (id: number) => `attempts-${id}`;

/** The row that an open session can be under, besides its workspace's. */
export function groupKeyOf(session: Session): string | undefined {
  if (session.closed) return undefined;
  if (isScheduled(session)) return `scheduled-${session.workspace}`;
  return session.attempt && groupKey(session.attempt.group);
}

export const ROW_HEIGHT = 28;
/** A session's row has two lines. */
export const heightOf = ({ type }: TreeRow) =>
  type === 'session' || type === 'attempts' ? 42 : ROW_HEIGHT;

/** Where each row starts, and where the last ends. */
export function topsOf(rows: TreeRow[]): number[] {
  let top = 0;
  return [0, ...rows.map((row) => (top += heightOf(row)))];
}

/** Each workspace with its sessions and Codex's threads, and then the scheduled and the closed. */
export function treeRows(
  workspaces: Workspace[],
  sessions: Iterable<Session>,
  expandedKeys: ReadonlySet<string>,
  listings: ReadonlyMap<number, Listing>,
): TreeRow[] {
  const byWorkspace = new Map(workspaces.map(({ id }) => [id, [] as Session[]]));
  for (const session of sessions) byWorkspace.get(session.workspace)?.push(session);
  return workspaces.flatMap((workspace): TreeRow[] => {
    const own = byWorkspace.get(workspace.id) ?? [];
    const open = own.filter((session) => !session.closed);
    const key = workspaceKey(workspace.id);
    const root = { type: 'workspace', key, level: 1, workspace } as const;
    if (!expandedKeys.has(key)) {
      return [{ ...root, expanded: false, mark: markOfAll(open) }];
    }
    const closed = own.filter((session) => session.closed);
    const listing = listings.get(workspace.id);
    return [
      { ...root, expanded: true },
      ...inOrder([
        ...openRows(
          workspace,
          open.filter((session) => !isScheduled(session)),
          expandedKeys,
        ),
        ...threadRows(workspace, own, listing),
      ]),
      ...moreRows(workspace, listing),
      ...branchRows('scheduled', workspace, open.filter(isScheduled), expandedKeys),
      ...branchRows('closed', workspace, closed, expandedKeys),
    ];
  });
}

/** A pinned run stands among the user's own sessions. */
const isScheduled = ({ schedule, pinned }: Session) => schedule !== undefined && !pinned;

/** One row that stands for sessions until it is expanded. Closed ones call for nobody. */
function branchRows(
  type: 'closed' | 'scheduled',
  workspace: Workspace,
  sessions: Session[],
  expandedKeys: ReadonlySet<string>,
): TreeRow[] {
  if (sessions.length === 0) return [];
  const key = `${type}-${workspace.id}`;
  const expanded = expandedKeys.has(key);
  const mark = expanded || type === 'closed' ? undefined : markOfAll(sessions);
  return [
    { type, key, level: 2, workspace, expanded, count: sessions.length, mark },
    ...(expanded ? inOrder(sessionRows(workspace, sessions, 3)) : []),
  ];
}

/** A row with what places it, and the rows that go under it. */
type Ranked = { row: TreeRow; under?: TreeRow[]; pinned?: boolean; updatedAt: number };

/** Pinned sessions first, then the latest. Of two that are as old, the one made later. */
function inOrder(ranked: Ranked[]): TreeRow[] {
  return ranked
    .reverse()
    .sort((a, b) => Number(b.pinned ?? 0) - Number(a.pinned ?? 0) || b.updatedAt - a.updatedAt)
    .flatMap(({ row, under = [] }) => [row, ...under]);
}

/** Attempts are one row, for as long as more than one of them is open. */
function openRows(
  workspace: Workspace,
  open: Session[],
  expandedKeys: ReadonlySet<string>,
): Ranked[] {
  const grouped = open.filter(({ attempt }) => attempt);
  return open.flatMap((first): Ranked[] => {
    const attempts = attemptsWith(first, grouped);
    if (!first.attempt || attempts.length < 2) return sessionRows(workspace, [first], 2);
    if (attempts[0] !== first) return [];
    const key = groupKey(first.attempt.group);
    const expanded = expandedKeys.has(key);
    const mark = expanded ? undefined : markOfAll(attempts);
    return [
      {
        row: { type: 'attempts', key, level: 2, workspace, expanded, first, attempts, mark },
        under: expanded ? sessionRows(workspace, attempts, 3).map(({ row }) => row) : [],
        pinned: attempts.some(({ pinned }) => pinned),
        updatedAt: Math.max(...attempts.map(({ updatedAt }) => updatedAt)),
      },
    ];
  });
}

function sessionRows(workspace: Workspace, sessions: Session[], level: number): Ranked[] {
  return sessions.map((session) => {
    const [key, mark] = [sessionKey(session.id), markOf(session)];
    const { pinned, updatedAt } = session;
    return { row: { type: 'session', key, level, workspace, session, mark }, pinned, updatedAt };
  });
}

function threadRows(workspace: Workspace, own: Session[], listing?: Listing): Ranked[] {
  if (!listing?.threads.length) return [];
  const ours = new Set(own.map((session) => session.thread));
  const others = listing.threads.filter(({ id }) => !ours.has(id));
  return others.reverse().map((thread) => ({
    row: {
      type: 'thread',
      key: `thread-${workspace.id}-${thread.id}`,
      level: 2,
      workspace,
      thread,
    },
    updatedAt: thread.updatedAt,
  }));
}

function moreRows(workspace: Workspace, listing?: Listing): TreeRow[] {
  if (!listing?.next && !listing?.failure) return [];
  return [{ type: 'more', key: `more-${workspace.id}`, level: 2, workspace, listing }];
}
