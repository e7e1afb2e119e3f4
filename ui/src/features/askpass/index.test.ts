import { beforeEach, expect, test, vi } from 'vitest';
import { askpass } from '.';

const { showOne, handlers } = vi.hoisted(() => ({ showOne: vi.fn(), handlers: new Map() }));
vi.mock('./showing', () => ({ showOne }));
vi.mock('../../core/updates', () => ({ onUpdate: (type, handle) => handlers.set(type, handle) }));

const page = new EventTarget();
vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
vi.useFakeTimers();
askpass.start?.();

const press = (key) => page.dispatchEvent(Object.assign(new Event('keydown'), { key }));

/** A prompt comes in the middle of a sentence that is typed slowly. */
async function interrupt() {
  press('a');
  handlers.get('sshQuestions')({ questions: ['Password:'] });
  for (const key of ['b', ' ', 'Shift', 'C', 'Backspace']) {
    await vi.advanceTimersByTimeAsync(1000);
    await vi.dynamicImportSettled();
    press(key);
  }
  expect(showOne).not.toHaveBeenCalled();
}

beforeEach(() => void showOne.mockClear());

test('a prompt waits for a pause in the typing', async () => {
  await interrupt();
  await vi.advanceTimersByTimeAsync(1500);
  expect(showOne).toHaveBeenCalledExactlyOnceWith([], ['Password:']);
});

test('a prompt shows once the sentence is sent', async () => {
  await interrupt();
  press('Enter');
  await vi.advanceTimersByTimeAsync(0);
  expect(showOne).toHaveBeenCalledExactlyOnceWith([], ['Password:']);
});
