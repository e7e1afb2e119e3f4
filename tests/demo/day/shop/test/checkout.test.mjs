import assert from 'node:assert/strict';
import test from 'node:test';
import { checkout } from '../src/checkout.mjs';

const tea = { name: 'Sencha', price: 450, rate: 'reduced' };
const cup = { name: 'Cup', price: 1100, rate: 'standard' };

test('the goods count quantities', () => {
  assert.equal(checkout([{ product: tea, quantity: 2 }]).goods, 900);
});

test('each product has its own rate of tax', () => {
  assert.equal(checkout([{ product: cup, quantity: 1 }]).tax, 209);
});

test('postage depends on the zone', () => {
  assert.equal(checkout([], 'europe').postage, 990);
});
