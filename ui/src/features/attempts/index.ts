// One message for several sessions, and the view that compares them.

import { sessions } from '../../core/sessions/sessions.svelte';
import type { Feature } from '../feature';
import { actions } from './actions';
import { ATTEMPTS_PANE } from './group';

export const attempts: Feature = {
  actions,
  panes: [
    {
      id: ATTEMPTS_PANE,
      title: 'Attempts',
      load: () => import('./AttemptsPane.svelte'),
      listed: () => sessions.active?.attempt !== undefined,
    },
  ],
};
