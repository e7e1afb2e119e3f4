import { expect, test, vi } from 'vitest';
import { typingPause, watchTyping } from './typing';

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
  typingPause().then(show);
  for (const key of ['b', ' ', 'Shift', 'C', 'Backspace']) {
    await vi.advanceTimersByTimeAsync(1000);
    press(key);
  }
  expect(show).not.toHaveBeenCalled();
  await end();
  await vi.advanceTimersByTimeAsync(0);
  expect(show).toHaveBeenCalledOnce();
});
