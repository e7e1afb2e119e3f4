// The draft, the queue, and the choices that a message goes with.

import type { Action } from '../../core/actions/registry';
import { focusComposer } from '../../core/focus';
import { resolveDestinationsWith } from '../../core/sessions/destination';
import type { Feature } from '../feature';
import { attachFiles, attachImages } from './attach';
import { pickAccess, pickEffort, pickModel, togglePlan } from './choices/choices.svelte';
import { keys } from './keys';
import { destinationOf, togglePlace } from './place.svelte';
import { newSession } from './starting';

const focus: Action = {
  id: 'composer.focus',
  title: 'Go to the composer',
  shortcut: 'Mod+L',
  run: focusComposer,
};

export const composer: Feature = {
  start: () => resolveDestinationsWith(destinationOf),
  keys,
  actions: [
    newSession,
    focus,
    pickModel,
    pickEffort,
    pickAccess,
    togglePlan,
    togglePlace,
    attachFiles,
    attachImages,
  ],
};
