import { expect, test } from 'vitest';
import { sizeOf, withRun } from './runs';

test('runs split where lines are taken out, and join where they are put back', () => {
  const split = withRun([[0, 6]], 2, 4, false);
  expect(split.flat()).toEqual([0, 2, 4, 6]);
  expect([sizeOf(split), sizeOf(split, 1, 5)]).toEqual([4, 2]);
  expect(withRun(split, 1, 4, true)).toEqual([[0, 6]]);
  expect(withRun(split, 8, 9, true).flat()).toEqual([0, 2, 4, 6, 8, 9]);
  expect(withRun(split, 0, 6, false)).toEqual([]);
});
