import { isOfflineFailure, messageOf } from './bridge';
import { onReconnection } from './reconnection';

/**
 * What a component fetches from the core. It is fetched again whenever the state that `load` or
 * `version` reads changes; the old value stays meanwhile, and never replaces a newer one.
 * What a host was not there to answer is asked again when it is back.
 */
export class Resource<T> {
  value = $state.raw<T>();
  failure = $state<string>();

  constructor(load: () => Promise<T>, version?: () => unknown) {
    let asked = 0;
    let answered = 0;
    let isOffline = false;
    let retries = $state(0);
    const current = $derived(version?.());
    $effect(() => onReconnection(() => isOffline && retries++));
    $effect(() => {
      void [current, retries];
      const turn = ++asked;
      const settle = (value?: T, failure?: unknown) => {
        if (turn < answered) return;
        answered = turn;
        this.value = value;
        this.failure = failure === undefined ? undefined : messageOf(failure);
        isOffline = isOfflineFailure(failure);
      };
      load().then(settle, (failure) => settle(undefined, failure));
    });
  }
}
