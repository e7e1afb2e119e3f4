// @vitest-environment happy-dom

import { expect, test, vi } from 'vitest';
import type { PullRequest, PullRequestCheckState } from '../../contract';
import { call } from '../../core/bridge';
import { summarise } from './summary';
import { Watch } from './watch.svelte';

vi.mock('../../core/bridge', () => ({ call: vi.fn(), messageOf: String }));

function requestWith(...states: PullRequestCheckState[]): PullRequest {
  const checks = states.map((state) => ({ name: state, state, url: null }));
  const base = { repository: 'acme/app', branch: 'main' };
  return { number: 1, title: '', url: '', state: 'open', base, commit: 'abc', checks };
}

test('a request has passed only when every check is known to, at this commit', () => {
  const passing = requestWith('passed', 'skipped');
  const stateOf = (request: PullRequest) => summarise(request, 'abc', true).state;
  expect(stateOf(passing)).toBe('passed');
  expect(summarise(passing, 'abc', false).state).toBe('unknown');
  expect(summarise(passing, 'def', true).state).toBe('open');
  expect(stateOf({ ...passing, state: 'unknown' })).toBe('unknown');
  expect(stateOf({ ...passing, checks: null })).toBe('unknown');
  expect(stateOf(requestWith('passed', 'unknown'))).toBe('unknown');
  expect(stateOf(requestWith('passed', 'pending'))).toBe('pending');
  expect(stateOf(requestWith('pending', 'failed'))).toBe('failed');
  expect([requestWith(), requestWith('skipped')].map(stateOf)).toEqual(['open', 'open']);
});

test('the forge is asked ever less often, and only while an open request shows', async () => {
  vi.useFakeTimers();
  const asked = vi.mocked(call);
  const answer = (request: PullRequest | null) =>
    asked.mockResolvedValue({ type: 'known', request, bases: [] });
  const askedWithin = async (seconds: number) => {
    asked.mockClear();
    await vi.advanceTimersByTimeAsync(seconds * 1000);
    return asked.mock.calls.length;
  };
  const setHidden = (hidden: boolean) => {
    vi.spyOn(document, 'hidden', 'get').mockReturnValue(hidden);
    document.dispatchEvent(new Event('visibilitychange'));
  };
  const watch = new Watch();

  answer(null);
  let stop = watch.follow(1, 'abc');
  expect(await askedWithin(3600)).toBe(1);
  stop();

  // After a push: at once, then after 15, 30, 60, 120 and 240 seconds, and then every 300.
  answer(requestWith('pending'));
  stop = watch.follow(1, 'def');
  expect(await askedWithin(470)).toBe(6);
  asked.mockRejectedValue('No network');
  expect(await askedWithin(900)).toBe(3);
  expect(watch.failure).toBe('No network');

  setHidden(true);
  expect(await askedWithin(3600)).toBe(0);
  answer(requestWith('passed'));
  setHidden(false);
  expect(await askedWithin(20)).toBe(2);
  stop();
  expect(await askedWithin(3600)).toBe(0);
});
