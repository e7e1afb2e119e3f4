// A file in the side pane.

import { PREVIEW_PANE, previewOf } from '../../core/panes/preview';
import { sessions } from '../../core/sessions/sessions.svelte';
import type { Feature } from '../feature';

export const preview: Feature = {
  panes: [
    {
      id: PREVIEW_PANE,
      title: 'Preview',
      load: () => import('./Preview.svelte'),
      listed: () => previewOf(sessions.activeId) !== undefined,
    },
  ],
};
