/** What the items cost before any discount, in cents. */
export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
}

/** What the customer pays, in cents. */
export function total(items, discountPercent = 0) {
  const cents = subtotal(items);
  return cents - discountPercent;
}
