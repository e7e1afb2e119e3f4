import { expect, test } from 'vitest';
import type { Session } from '../../contract';
import { treeRows, type Listing } from './tree';

const workspaces = [1, 2].map((id) => ({ id, path: `/${id}`, name: `${id}` }));
const sessions = [
  { id: 1, workspace: 1, updatedAt: 10 },
  { id: 2, workspace: 1, updatedAt: 30, unread: true },
  { id: 3, workspace: 1, updatedAt: 20, closed: true, activity: 'failed' },
  { id: 4, workspace: 2, updatedAt: 10, activity: 'running' },
  { id: 5, workspace: 2, updatedAt: 10, activity: 'waiting' },
].map((session) => ({ activity: 'idle', ...session }) as Session);

const printed = (...expanded: string[]) =>
  treeRows(workspaces, sessions, new Set(expanded), new Map()).map(({ key, mark }) =>
    mark ? `${key} ${mark}` : key,
  );

test('a collapsed workspace shows the most pressing mark of its open sessions', () => {
  expect(printed()).toEqual(['workspace-1 unread', 'workspace-2 waiting']);
});

test('the latest session comes first, and closed ones have their own branch', () => {
  const open = ['workspace-1', 'session-2 unread', 'session-1', 'closed-1'];
  expect(printed('workspace-1')).toEqual([...open, 'workspace-2 waiting']);
  expect(printed('workspace-1', 'closed-1').slice(0, -1)).toEqual([...open, 'session-3 failed']);
});

test("Codex's threads lie among the sessions, below pinned ones, and never twice", () => {
  const own = [
    { id: 1, updatedAt: 10, pinned: true },
    { id: 2, updatedAt: 30, thread: 'ours' },
    { id: 3, updatedAt: 50, thread: 'closed', closed: true },
  ].map((session) => ({ workspace: 1, activity: 'idle', ...session }) as Session);
  const threads = Object.entries({ late: 40, ours: 30, closed: 50, early: 20 });
  const listing: Listing = {
    threads: threads.map(([id, updatedAt]) => ({ id, title: id, updatedAt })),
    next: 'cursor',
  };
  const rows = treeRows(workspaces, own, new Set(['workspace-1']), new Map([[1, listing]]));
  expect(rows.map(({ key }) => key).join(' ')).toBe(
    'workspace-1 session-1 thread-1-late session-2 thread-1-early more-1 closed-1 workspace-2',
  );
});

test('attempts are one row until a single one is left open', () => {
  const keys = (closed: number[], ...expanded: string[]) => {
    const own = [1, 2, 3, 4].map((id) => {
      const attempt = id === 2 ? undefined : { group: 1, number: id };
      const activity = id === 3 ? 'failed' : 'idle';
      return {
        id,
        workspace: 1,
        updatedAt: id,
        activity,
        attempt,
        closed: closed.includes(id),
      } as Session;
    });
    const rows = treeRows(workspaces, own, new Set(['workspace-1', ...expanded]), new Map());
    return rows.slice(1, -1).map(({ key, mark }) => (mark ? `${key} ${mark}` : key));
  };
  expect(keys([])).toEqual(['attempts-1 failed', 'session-2']);
  expect(keys([1], 'attempts-1')).toEqual([
    'attempts-1',
    'session-3 failed',
    'session-4',
    'session-2',
    'closed-1',
  ]);
  expect(keys([1, 3], 'attempts-1')).toEqual(['session-4', 'session-2', 'closed-1']);
});
