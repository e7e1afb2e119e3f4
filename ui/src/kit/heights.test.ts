import { expect, test } from 'vitest';
import { RowHeights } from './heights';

test('a tall row moves those below it, until it is measured again', () => {
  const heights = new RowHeights(10);
  heights.measure(2, [30, 10, 15]);
  expect([2, 3, 4, 5, 1000].map((row) => heights.topOf(row))).toEqual([20, 50, 60, 75, 10025]);
  expect([0, 20, 49, 50, 1e6].map((down) => heights.rowAt(down, 100))).toEqual([0, 2, 2, 3, 99]);
  heights.measure(2, [10]);
  expect(heights.topOf(5)).toBe(55);
});
