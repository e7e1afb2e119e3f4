// The tree of a session's files.

import type { Feature } from '../feature';
import { FILES_PANE, showFiles } from './actions';

export const files: Feature = {
  actions: [showFiles],
  panes: [{ id: FILES_PANE, title: 'Files', load: () => import('./FilesPane.svelte') }],
};
