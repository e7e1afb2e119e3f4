import { defineAction } from '../actions/registry';
import { focusComposer } from '../composer/composer.svelte';
import { sidePane } from './panes.svelte';

export const closePane = defineAction({
  id: 'window.closePane',
  title: 'Close pane',
  shortcut: 'Mod+Alt+B',
  enabled: () => sidePane.current !== undefined,
  run() {
    sidePane.close();
    focusComposer();
  },
});
