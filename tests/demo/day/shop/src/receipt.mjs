import { format } from './money.mjs';

/** A basket as the customer's receipt lists it. */
export function receipt(basket) {
  const row = ({ product, quantity }) =>
    `${String(quantity).padStart(3)} x ${product.name.padEnd(32)} ${format(product.price).padStart(8)} ${format(product.price * quantity).padStart(9)}`;
  return basket.map(row).join('\n');
}
