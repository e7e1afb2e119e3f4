import { expect, test } from 'vitest';
import { splitHidden } from './hidden';

const printed = (text: string) =>
  splitHidden(text)
    .map(({ text, code }) => (code ? `<${code}>` : text))
    .join('');

test('what hides or reorders text is named', () => {
  expect(printed('rm\u202e a\u200b\u200bb\r\u001b[2K\u00a0\u{e0041}')).toBe(
    'rm<U+202E> a<U+200B><U+200B>b<U+000D><U+001B>[2K<U+00A0><U+E0041>',
  );
});

test('ordinary text is left alone', () => {
  const text = 'echo "é 日本語 שלום 🔎"\n\tls';
  expect(splitHidden(text)).toEqual([{ text }]);
});
