import { expect, test } from 'vitest';
import { Recall } from './recall';

const SENT = [
  { block: 7, text: 'second' },
  { block: 2, text: 'first' },
];
const recall = () =>
  new Recall(async (before) => SENT.find(({ block }) => block < (before ?? Infinity)) ?? null);

test('quick steps stop at the oldest, keep edits, and end at the draft', async () => {
  const [walk, field] = [recall(), { text: 'unsent' }];
  await Promise.all([1, 2, 3].map(() => walk.step('older', field)));
  expect(field.text).toBe('first');
  field.text = 'first, edited';
  await walk.step('newer', field);
  expect(field.text).toBe('second');
  await walk.step('older', field);
  expect(field.text).toBe('first, edited');
  await Promise.all([1, 2, 3].map(() => walk.step('newer', field)));
  expect(field.text).toBe('unsent');
});

test('the draft that was put aside is still saved, and comes back after a send', async () => {
  const [walk, field] = [recall(), { text: 'unsent' }];
  await walk.step('older', field);
  expect(walk.ownWords(field.text)).toEqual(['unsent', '']);
  expect(walk.ownWords('second!')).toEqual(['unsent', 'second!']);
  expect(walk.end()).toBe('unsent');
  expect(walk.end()).toBe('');
});
