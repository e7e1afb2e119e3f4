import assert from 'node:assert/strict';
import test from 'node:test';
import { subtotal, total } from '../src/basket.mjs';

const items = [
  { name: 'Tea', cents: 450, quantity: 2 },
  { name: 'Cup', cents: 1100, quantity: 1 },
];

test('the subtotal counts quantities', () => {
  assert.equal(subtotal(items), 2000);
});

test('a discount is a percentage', () => {
  assert.equal(total(items, 10), 1800);
});
