import { expect, test } from 'vitest';
import { cutAt } from './marks';

test('only whole words are marked, whatever signs they hold', () => {
  expect(cutAt('@a(1).rs, me@a @ab @a', ['@a', '@a(1).rs'])).toEqual([
    ...['', '@a(1).rs', ', me@a @ab '],
    ...['@a', ''],
  ]);
});
