/** A module that stays out of the launch. It loads when first read, and is there at once after. */
export class Lazy<Module> {
  readonly #load: () => Promise<Module>;
  #module = $state.raw<Module>();

  constructor(load: () => Promise<Module>) {
    this.#load = load;
  }

  /** Nothing until it has loaded. */
  get current(): Module | undefined {
    if (!this.#module) void this.load();
    return this.#module;
  }

  async load(): Promise<void> {
    this.#module = await this.#load();
  }
}

const AHEAD_MS = 1000;

/** Loads a view soon after the launch, so that keys typed behind its shortcut land in it. */
export function preload<Module>(load: () => Promise<Module>): () => Promise<Module> {
  setTimeout(load, AHEAD_MS);
  return load;
}
