import { expect, test } from 'vitest';
import { fold, foldMiddle, unfold } from './folds';

test('a huge message shrinks to its ends, and unfolds to what it was', () => {
  for (const bulk of ['$& a line\n'.repeat(3000), '😀'.repeat(60_000)]) {
    const text = `Why? ${bulk} Thanks.`;
    const short = foldMiddle(text);
    expect(short).toMatch(/^Why\? [^]{0,700} Thanks\.$/);
    expect(unfold(short)).toBe(text);
  }
});

test('other text is left alone', () => {
  const text = 'A [Long text 999: 1 line] of my own';
  expect(unfold(foldMiddle(text))).toBe(text);
  expect(unfold(`${fold('a')} ${fold('b')}`)).toBe('a b');
});
