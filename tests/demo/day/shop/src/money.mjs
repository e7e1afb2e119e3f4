/** Adds up amounts of cents. */
export function sum(amounts) {
  return amounts.reduce((total, cents) => total + cents, 0);
}

/** 1250 as "12.50". */
export function format(cents) {
  return (cents / 100).toFixed(2);
}
