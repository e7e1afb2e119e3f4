/** A preference about this window's layout, kept across launches. */
export class Remembered<T> {
  readonly #key: string;
  #value: T;

  constructor(key: string, initial: T) {
    const stored = localStorage.getItem(key);
    this.#key = key;
    this.#value = $state.raw(stored === null ? initial : JSON.parse(stored));
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    localStorage.setItem(this.#key, JSON.stringify(value));
  }
}
