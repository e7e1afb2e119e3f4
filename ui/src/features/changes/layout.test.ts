import { expect, test } from 'vitest';
import type { DiffLine, DiffRow } from '../../contract';
import { changeFrom, layOut, linesOf, sectionAt, type Part } from './layout';

const part = (key: string, rows?: number, hunkRows: number[] = []) =>
  ({ key, shape: rows && { rows, hunkRows, hunks: [] } }) as Part;
const sections = layOut([part('a', 10, [1, 6]), part('closed'), part('c', 3, [0])]);

test('each row belongs to one file', () => {
  const keys = [0, 11, 12, 13, 14, 18, 19].map((row) => sectionAt(sections, row)?.key);
  expect(keys).toEqual(['a', 'a', 'closed', 'closed', 'c', 'c', undefined]);
});

test('next and previous stop at each hunk, and at a collapsed file', () => {
  const from = (by: 1 | -1) => [0, 3, 8, 12, 16].map((row) => changeFrom(sections, row, by));
  expect(from(1)).toEqual([3, 8, 12, 16, undefined]);
  expect(from(-1)).toEqual([undefined, undefined, 3, 8, 12]);
});

test('a selection names new lines, unless it has none', () => {
  const row = (old: number | null, now: number | null): DiffRow => ({
    type: 'unified',
    line: { old, new: now } as DiffLine,
    hunk: null,
  });
  const lines = (...rows: DiffRow[]) => Object.values(linesOf('a', rows) ?? {});
  expect(lines(row(4, null), row(null, 7), row(5, 8))).toEqual(['a', 7, 8, false]);
  expect(lines(row(4, null), row(5, null))).toEqual(['a', 4, 5, true]);
  expect(lines({ type: 'gap', start: 0, end: 9 })).toEqual([]);
});
