// A turn's changes, their diffs, and comments on them.

import type { Feature } from '../feature';
import { actions, CHANGES_PANE } from './actions';

export const changes: Feature = {
  actions,
  panes: [{ id: CHANGES_PANE, title: 'Changes', load: () => import('./ChangesPane.svelte') }],
};
