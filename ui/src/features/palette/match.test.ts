import { expect, test } from 'vitest';
import { best, fold, parse } from './match';

function find(titles: string[], text: string, limit = 9) {
  const items = titles.map((title) => ({ title, name: fold(title) }));
  return best(items, text, limit).map(({ title }) => title);
}

test('a start beats the start of a word, which beats its middle', () => {
  expect(find(['Stable', 'Hide tab', 'Other', 'Tabs'], 'tab')).toEqual([
    'Tabs',
    'Hide tab',
    'Stable',
  ]);
});

test('words fit in any order, case and accent, and signs are only text', () => {
  expect(find(['Café (new) menu', 'cafe'], 'MENU cafe (')).toEqual(['Café (new) menu']);
});

test('the best is found past the limit', () => {
  const titles = Array.from({ length: 5000 }, (_, index) => `old fix ${index}`);
  expect(find([...titles, 'fix it'], 'fix', 2)).toEqual(['fix it', 'old fix 0']);
});

test('a query has a scope and a line', () => {
  expect(parse(' @ a.rs:12:3')).toEqual({
    only: 'file',
    text: 'a.rs:12:3',
    path: 'a.rs',
    line: 12,
  });
  expect(parse('a.rs:')).toEqual({ text: 'a.rs:', path: 'a.rs' });
  expect(parse('>')).toEqual({ only: 'action', text: '', path: '' });
});
