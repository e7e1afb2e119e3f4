import { sum } from './money.mjs';
import { shipping } from './shipping.mjs';
import { taxOn } from './tax.mjs';

/** One line of the order for each item in the basket. */
export function linesOf(basket) {
  return basket.map(({ product, quantity }) => ({
    name: product.name,
    cents: product.price * quantity,
    rate: product.rate,
  }));
}

/** What the customer pays, and what that is made of. */
export function checkout(basket, zone = 'home') {
  const lines = linesOf(basket);
  const goods = sum(lines.map((line) => line.cents));
  const tax = taxOn(lines);
  const postage = shipping(zone);
  return { lines, goods, tax, postage, total: goods + tax + postage };
}
