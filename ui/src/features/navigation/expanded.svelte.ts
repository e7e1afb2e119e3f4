import { Remembered } from '../../core/remembered.svelte';

/** Whether each row of the tree is expanded, by its key. One that was never shown has no entry. */
class Expanded {
  readonly #rows = new Remembered<Record<string, boolean>>('expanded', {});
  readonly keys = $derived(
    new Set(Object.keys(this.#rows.value).filter((key) => this.#rows.value[key])),
  );

  isDecided(key: string): boolean {
    return key in this.#rows.value;
  }

  set(key: string, isExpanded: boolean): void {
    if (this.#rows.value[key] === isExpanded) return;
    this.#rows.value = { ...this.#rows.value, [key]: isExpanded };
  }
}

export const expanded = new Expanded();
