// Follow mode: the preview goes to whichever file the running turn wrote last.

import { untrack } from 'svelte';
import { call } from '../../core/bridge';
import { coalesced, SNAPSHOT_REST_MS } from '../../core/coalesced';
import { onDiskChange } from '../../core/disk';
import { previewOf, setPreview } from '../../core/panes/preview';
import { Remembered } from '../../core/remembered.svelte';
import { sessions } from '../../core/sessions/sessions.svelte';

export const following = new Remembered<boolean>('files-follow', true);

/** Create it while a component starts, and it ends with that component. */
export class Follower {
  readonly #session: number;
  /** The file that it may take the preview away from. */
  #own = $state<string>();
  /** When the latest turn that it saw began. */
  #since?: number;

  /** The user is looking at another file. */
  readonly isPaused = $derived.by(
    () => following.value && previewOf(this.#session)?.path !== this.#own,
  );

  constructor(session: number) {
    this.#session = session;
    this.#own = previewOf(session)?.path;
    const turnStart = $derived(sessions.byId.get(session)?.turnStartedAt);
    $effect(() => {
      this.#since = turnStart ?? this.#since;
      untrack(this.#catchUp);
    });
    $effect(() => onDiskChange(() => turnStart && this.#catchUp()));
  }

  resume(): void {
    this.#own = previewOf(this.#session)?.path;
    this.#catchUp();
  }

  readonly #catchUp = coalesced(async () => {
    const [session, since] = [this.#session, this.#since];
    const isOn = () => following.value && !this.isPaused;
    if (since === undefined || !isOn()) return;
    // The turn's own blocks say why its changes cannot be listed.
    const change = await call('first_change', { session, since }).catch(() => null);
    const shown = previewOf(session);
    if (!change || !isOn() || (shown?.path === change.path && shown.line === change.line)) return;
    this.#own = change.path;
    setPreview(session, change.path, change.line);
  }, SNAPSHOT_REST_MS / 2);
}
