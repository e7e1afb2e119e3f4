import { defineAction } from '../actions/registry';
import { enterPane } from '../panes/focus';
import { definePane } from '../panes/panes.svelte';

const pane = definePane({ id: 'files', title: 'Files', load: () => import('./FilesPane.svelte') });

export const showFiles = defineAction({
  id: 'files.show',
  title: 'Show files',
  shortcut: 'Mod+Shift+E',
  run: () => enterPane(pane),
});
