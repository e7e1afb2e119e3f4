import { expect, test } from 'vitest';
import type { Session, Workspace } from '../../contract';
import { callsOf, nextCall } from './calls';

const facts: Partial<Session>[] = [
  { unread: true, updatedAt: 9 },
  { unread: true, updatedAt: 5 },
  { activity: 'failed' },
  { activity: 'waiting' },
  { activity: 'running', unread: true },
  { activity: 'failed', closed: true },
  { activity: 'failed', workspace: 2 },
  {},
];
const sessions = facts.map(
  (own, id) => ({ id, workspace: 1, activity: 'idle', ...own }) as Session,
);
const calls = callsOf(sessions, [{ id: 1 } as Workspace]);

test('the most pressing come first, without the closed, the running and the removed', () => {
  expect(calls.map(({ session }) => session.id)).toEqual([3, 2, 1, 0]);
});

test('the next one follows the active session, and wraps', () => {
  expect([7, 3, 0].map((active) => nextCall(calls, active)?.session.id)).toEqual([3, 2, 3]);
  expect(nextCall([], 1)).toBeUndefined();
});

test('a group of attempts calls once, and for its answers only when all are in', () => {
  const called = (...facts: Partial<Session>[]) => {
    const attempt = { group: 1, number: 1, workedMs: 0 };
    const all = facts.map(
      (own, id) => ({ id, workspace: 1, activity: 'idle', attempt, ...own }) as Session,
    );
    return callsOf(all, [{ id: 1 } as Workspace]).map(({ reason }) => reason);
  };
  const [unread, failed] = [{ unread: true }, { activity: 'failed' } as const];
  expect(called(unread, unread, failed, failed)).toEqual(['failed', 'unread']);
  expect(called(unread, { activity: 'running' }, { activity: 'waiting' })).toEqual(['waiting']);
});
