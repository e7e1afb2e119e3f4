/** A preference about this window's layout, kept across launches. */
export class Remembered<T extends string | number | boolean> {
  readonly #key: string;
  #value: T;

  constructor(key: string, initial: T) {
    const stored = localStorage.getItem(key);
    this.#key = key;
    this.#value = $state(stored === null ? initial : JSON.parse(stored));
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    localStorage.setItem(this.#key, JSON.stringify(value));
  }
}
