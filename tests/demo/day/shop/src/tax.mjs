import { sum } from './money.mjs';

const RATES = { standard: 0.19, reduced: 0.07 };

/** The tax on a basket's lines, in cents. */
export function taxOn(lines) {
  const taxes = lines.map((line) => Math.round(line.cents * RATES[line.rate]));
  return sum(taxes);
}
