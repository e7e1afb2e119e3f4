import { expect, test, vi } from 'vitest';
import { statusParts } from './status';

const fresh = { usage: null, turnStartedAt: null, workedMs: null };

test('a finished turn shows its context and time, without reading the clock', () => {
  const usage = { used: 1234, window: 258400, percentLeft: 87 };
  const now = vi.fn();
  expect(statusParts({ ...fresh, usage, workedMs: 12_900 }, now)).toEqual([
    'ctx remaining=87% (1234/258400)',
    'worked=12s',
  ]);
  expect(now).not.toHaveBeenCalled();
});

test('a running turn counts from its start, and never below zero', () => {
  const running = { ...fresh, turnStartedAt: 5000, workedMs: 99_000 };
  expect(statusParts(running, () => 8500)).toEqual(['worked=3s']);
  expect(statusParts(running, () => 4000)).toEqual(['worked=0s']);
});

test('a new session has no figures', () => {
  expect(statusParts(fresh, Date.now)).toEqual([]);
});
