import { expect, test } from 'vitest';
import { cronOf, inWords, recurrenceOf } from './recurrence';

test.each([
  ['5 * * * *', 'Every hour at :05'],
  ['30 23 * * *', 'Every day at 23:30'],
  ['0 2 * * 1-5', 'Every weekday at 02:00'],
  ['0 9 * * 0', 'Every Sunday at 09:00'],
  ['0 0 28 * *', 'Every month on day 28 at 00:00'],
  ['0 0 L * *', 'Every month on the last day at 00:00'],
  ['0 0 31 * *', undefined],
  ['0 0 1 * 1', undefined],
  ['*/5 * * * *', undefined],
  ['@daily', undefined],
])('%s is read, and written back as it was', (cron, words) => {
  expect([inWords(cron), cronOf(recurrenceOf(cron))]).toEqual([words, cron]);
});
