import { onDestroy } from 'svelte';
import type { Cancellable } from '../../contract';
import { messageOf } from '../bridge';
import { reportFailure, withProgress } from '../toasts.svelte';

/**
 * What a form's button sets going. Create it while a component starts. If that component goes
 * first, the work goes on, and its progress and its failure show as toasts.
 */
export class Work {
  /** While it runs: what it does, such as "Applying…". */
  doing = $state<string>();
  failure = $state<string>();
  #running?: Promise<unknown>;
  #isOnShow = true;

  /** Without `cancels`, work that has begun runs to its end. */
  constructor(public cancels?: Cancellable) {
    onDestroy(() => {
      this.#isOnShow = false;
      if (this.doing && this.#running) withProgress(this.doing, this.#running, this.cancels);
    });
  }

  /** Says whether it worked. `then` is for the form, so it runs only if that is still there. */
  run(doing: string, step: Promise<unknown>, then?: () => unknown): Promise<boolean> {
    [this.doing, this.failure] = [doing, undefined];
    return (this.#running = this.#finish(step, then));
  }

  async #finish(step: Promise<unknown>, then?: () => unknown): Promise<boolean> {
    try {
      await step;
      this.doing = undefined;
      if (this.#isOnShow) then?.();
      return true;
    } catch (failure) {
      [this.doing, this.failure] = [undefined, messageOf(failure)];
      if (!this.#isOnShow) reportFailure(failure);
      return false;
    }
  }
}
