import { expect, test } from 'vitest';
import { exploredInWords, folded } from './fold';

test('only consecutive explorations fold', () => {
  const rows = [...'e..eee.ee'].map((sign) => ({ explores: sign === 'e' }));
  expect(folded(rows).map((item) => item.length)).toEqual([1, 1, 1, 3, 1, 2]);
});

test('the summary names each subject once, and counts past three', () => {
  const reads = [...'abacde'].map((subject) => ({ verb: 'read' as const, subject }));
  expect(exploredInWords([{ verb: 'search', subject: 'todo' }, ...reads])).toBe(
    'Read a, b, c and 2 others · Searched todo',
  );
});
