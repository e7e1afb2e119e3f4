// Remote hosts: how each one's connection stands, and opening a folder on one.

import { onUpdate } from '../../core/updates';
import type { Feature } from '../feature';
import { reconnect, retryLost } from './actions';
import { opening } from './opening.svelte';

export const hosts: Feature = {
  actions: [reconnect],
  start() {
    onUpdate('openRemote', ({ url }) => opening.open(url));
    // After a sleep, the pause between tries is at its longest.
    addEventListener('online', retryLost);
    addEventListener('focus', retryLost);
  },
};
