import { Work } from '../../../core/progress/work.svelte';
import { Resource } from '../../../core/resource.svelte';

/** What a tab lists, and the changes to it. Create it while a component starts. */
export class Listing<T> {
  /** Counts the times that it was asked for afresh. */
  version = $state(0);
  /** What the last change did, where the list does not show that. */
  outcome = $state<string>();
  readonly work = new Work();
  readonly resource: Resource<T>;

  constructor(load: () => Promise<T>) {
    this.resource = new Resource(load, () => this.version);
  }

  readonly refresh = (): void => void this.version++;

  /** A failure can mean that the list is out of date, so it is read again either way. */
  async change(doing: string, step: Promise<unknown>, outcome?: string): Promise<void> {
    this.outcome = undefined;
    if (await this.work.run(doing, step)) this.outcome = outcome;
    this.refresh();
  }
}
