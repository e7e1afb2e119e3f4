import { expect, test } from 'vitest';
import type { PageSpan } from '../../contract';
import { covers, narrowed, withPage } from './span';

const span = (ids: number[], hasOlder: boolean, hasNewer: boolean) => ({
  rows: ids.map((id) => ({ id })),
  hasOlder,
  hasNewer,
});
const page = (at: PageSpan, ids: number[]) => ({ ...span(ids, false, false), span: at });
const middle = span([4, 5, 7], true, true);

test('a page extends one end, and speaks only for that end', () => {
  expect(withPage(middle, page({ type: 'before', id: 4 }, [1, 2]))).toEqual(
    span([1, 2, 4, 5, 7], false, true),
  );
  expect(withPage(middle, page({ type: 'after', id: 7 }, [9]))).toEqual(
    span([4, 5, 7, 9], true, false),
  );
});

test('the end, or a page around a block, replaces the rows', () => {
  expect(withPage(middle, page({ type: 'end' }, [9]))).toEqual(span([9], false, false));
  expect(withPage(undefined, page({ type: 'around', id: 2 }, [2]))?.rows).toEqual([{ id: 2 }]);
});

test('a page that would leave a gap or double a row is dropped', () => {
  expect(withPage(middle, page({ type: 'before', id: 2 }, [1]))).toBe(middle);
  expect(withPage(middle, page({ type: 'after', id: 6 }, [7, 9]))).toBe(middle);
  expect(withPage(undefined, page({ type: 'after', id: 5 }, [7]))).toBeUndefined();
});

test('the steps of a fold that opens take the place of what followed it', () => {
  expect(withPage(middle, page({ type: 'after', id: 5 }, [6, 7]))).toEqual(
    span([4, 5, 6, 7], true, false),
  );
});

test('a new row joins only a span that surrounds it or reaches the end', () => {
  expect(covers(middle, 6)).toBe(true);
  expect(covers(middle, 8)).toBe(false);
  expect(covers(span([4], true, false), 8)).toBe(true);
  expect(covers(span([4], true, false), 3)).toBe(false);
  expect(covers(span([], false, false), 1)).toBe(true);
});

test('dropped rows can be paged in again', () => {
  const whole = span([1, 2, 3], false, false);
  expect(narrowed(whole, 2, 3)).toEqual(span([2, 3], true, false));
  expect(narrowed(whole, 1, 2)).toEqual(span([1, 2], false, true));
  expect(narrowed(whole, 1, 3)).toBe(whole);
});
