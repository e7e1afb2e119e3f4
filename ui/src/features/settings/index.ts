// The settings file, its dialog, and the looks that it sets.

import type { Feature } from '../feature';
import { openSettings } from './actions';
import { followSettings } from './settings.svelte';
import { changeShortcuts } from './shortcuts';

export const settings: Feature = {
  actions: [openSettings, changeShortcuts],
  start: followSettings,
};
