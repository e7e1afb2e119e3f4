/** Measurements are forgotten past this many, which keeps every lookup quick. */
const KEPT = 2000;

/** Where the rows of a list lie. A row has the usual height until it is measured. */
export class RowHeights {
  readonly #usual: number;
  readonly #excess = new Map<number, number>();

  constructor(usual: number) {
    this.#usual = usual;
  }

  /** Takes the heights of the rows from `first` on. */
  measure(first: number, heights: number[]): void {
    if (this.#excess.size > KEPT) this.forget();
    heights.forEach((height, n) => {
      if (height === this.#usual) this.#excess.delete(first + n);
      else this.#excess.set(first + n, height - this.#usual);
    });
  }

  forget(): void {
    this.#excess.clear();
  }

  topOf(row: number): number {
    let top = row * this.#usual;
    for (const [other, excess] of this.#excess) if (other < row) top += excess;
    return top;
  }

  /** Which of `count` rows lies this far down. */
  rowAt(distance: number, count: number): number {
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.topOf(middle) <= distance) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
