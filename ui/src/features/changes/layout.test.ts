import { expect, test } from 'vitest';
import type { ChangedFile, DiffLine } from '../../contract';
import {
  changeFrom,
  isAmong,
  layOut,
  linesOf,
  matching,
  rowAfter,
  sectionAt,
  showsLine,
  type Part,
} from './layout';

const part = (key: string, rows?: number, hunkRows: number[] = []) =>
  ({
    key,
    file: { path: key },
    isOpen: !!rows,
    shape: rows && { rows, hunkRows, hunks: [] },
  }) as Part;
const sections = layOut([part('a', 10, [1, 6]), part('closed'), part('c', 3, [0])]);

test('each row belongs to one file', () => {
  const keys = [0, 10, 11, 12, 15, 16].map((row) => sectionAt(sections, row)?.key);
  expect(keys).toEqual(['a', 'a', 'closed', 'c', 'c', undefined]);
});

test('next and previous stop at each hunk, and at a collapsed file', () => {
  const from = (by: 1 | -1) => [0, 2, 7, 11, 13].map((row) => changeFrom(sections, row, by));
  expect(from(1)).toEqual([2, 7, 11, 13, undefined]);
  expect(from(-1)).toEqual([undefined, undefined, 2, 7, 11]);
});

const line = (old: number | null, now: number | null, text = '') =>
  ({ old, new: now, spans: [{ type: 'code', text }] }) as DiffLine;

test('a selection names new lines, unless it has none', () => {
  const lines = (...all: DiffLine[]) => Object.values(linesOf('a', all) ?? {}).slice(0, 4);
  expect(lines(line(4, null), line(null, 7), line(5, 8))).toEqual(['a', 7, 8, false]);
  expect(lines(line(4, null), line(5, null))).toEqual(['a', 4, 5, true]);
  expect(lines()).toEqual([]);
});

test('a comment quotes its lines, and is not on other text at their numbers', () => {
  const long = `a${'🙂'.repeat(300)}`;
  const lines = linesOf('a', [
    line(4, 7, 'one'),
    line(4, 7, 'one'),
    line(5, 8, long),
    line(37, 40, 'far'),
  ]);
  expect(lines?.quote).toEqual(['one', `a${'🙂'.repeat(199)}`]);
  const others = [line(1, 7, 'one'), line(2, 8, long), line(1, 7, 'two'), line(1, 6, 'one')];
  expect(others.map((it) => lines && isAmong(lines, it))).toEqual([true, true, false, false]);
});

test('a row is found again after the files around it fold or go', () => {
  const now = layOut([part('a'), part('c', 3)]);
  expect([14, 5, 11].map((row) => rowAfter(sections, now, row))).toEqual([
    { row: 3, isExact: true },
    { row: 0, isExact: false },
    undefined,
  ]);
  expect(rowAfter(sections, layOut([part('a', 30, [1, 26])]), 8)?.row).toBe(28);
});

test('a line shows near a hunk, or in an opened gap', () => {
  const hunks = [{ oldStart: 9, oldEnd: 10, newStart: 9, newEnd: 10 }];
  const lines = Array.from({ length: 30 }, (_, n) => n + 1);
  const shown = lines.filter((line) => showsLine(hunks, [[20, 22]], line));
  expect(shown).toEqual([7, 8, 9, 10, 11, 12, 13, 21, 22]);
});

test('the filter takes words in any order and case', () => {
  const files = ['src/Cart.ts', 'src/tax.ts', 'test/cart.ts'].map(
    (path) => ({ path }) as ChangedFile,
  );
  expect(matching(files, ' cart SRC')).toEqual([files[0]]);
  expect(matching(files, '')).toEqual(files);
});
