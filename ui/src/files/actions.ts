import { tick } from 'svelte';
import { defineAction } from '../actions/registry';
import { definePane, sidePane } from '../panes/panes.svelte';

const load = () => import('./FilesPane.svelte');
const pane = definePane({ id: 'files', title: 'Files', load });

export const showFiles = defineAction({
  id: 'files.show',
  title: 'Show files',
  shortcut: 'Mod+Shift+E',
  async run() {
    sidePane.open(pane);
    await load();
    await tick();
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>('[role=tree][aria-label=Files]')?.focus(),
    );
  },
});
