import { expect, test, vi } from 'vitest';
import { typingPause, watchTyping } from './typing';
import { connect, onUpdate } from './updates';

const { subscribe } = vi.hoisted(() => ({ subscribe: vi.fn(() => Promise.resolve()) }));
vi.mock('./bridge', () => ({ subscribe }));
vi.mock('./attempt', () => ({}));
vi.mock('./painted', () => ({ painted: () => Promise.resolve() }));

const page = new EventTarget();
vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
vi.useFakeTimers();
watchTyping();

const press = (key, more) =>
  page.dispatchEvent(Object.assign(new Event('keydown'), { key, ...more }));

test.each([
  ['a pause', () => vi.advanceTimersByTimeAsync(1500)],
  ['Enter', () => press('Enter')],
  ['a shortcut', () => press('g', { ctrlKey: true })],
  ['a click', () => page.dispatchEvent(new Event('pointerdown'))],
])('a prompt waits through a slowly typed sentence, until %s', async (_, end) => {
  const show = vi.fn();
  press('a');
  typingPause(1500).then(show);
  for (const key of ['b', ' ', 'Shift', 'C', 'Backspace']) {
    await vi.advanceTimersByTimeAsync(1000);
    press(key);
  }
  expect(show).not.toHaveBeenCalled();
  await end();
  await vi.advanceTimersByTimeAsync(0);
  expect(show).toHaveBeenCalledOnce();
});

test('frames wait for the next key or for a pause, and keep their order', async () => {
  const applied = [];
  onUpdate('attention', ({ leftovers }) => applied.push(...leftovers));
  connect();
  const [deliver] = subscribe.mock.lastCall;
  const receive = (number) => deliver({ updates: [{ type: 'attention', leftovers: [number] }] });
  const after = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => applied);

  receive(1);
  expect(applied).toEqual([1]);
  press('a');
  [2, 3].forEach(receive);
  expect(await after(100)).toEqual([1]);
  press('b');
  expect(await after(20)).toEqual([1, 2, 3]);
  receive(4);
  expect(await after(100)).toEqual([1, 2, 3]);
  expect(await after(50)).toEqual([1, 2, 3, 4]);
});
