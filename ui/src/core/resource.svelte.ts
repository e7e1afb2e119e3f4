import { messageOf } from './bridge';

/**
 * What a component fetches from the core. It is fetched again whenever the state that `load` or
 * `version` reads changes; the old value stays meanwhile, and never replaces a newer one.
 */
export class Resource<T> {
  value = $state.raw<T>();
  failure = $state<string>();

  constructor(load: () => Promise<T>, version?: () => unknown) {
    let asked = 0;
    let answered = 0;
    const current = $derived(version?.());
    $effect(() => {
      void current;
      const turn = ++asked;
      const settle = (value?: T, failure?: string) => {
        if (turn < answered) return;
        answered = turn;
        this.value = value;
        this.failure = failure;
      };
      load().then(settle, (failure) => settle(undefined, messageOf(failure)));
    });
  }
}
