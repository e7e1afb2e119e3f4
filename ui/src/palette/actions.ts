import { defineAction } from '../actions/registry';
import { openDialog } from '../kit/dialogs';

const PRELOAD_MS = 1000;

const load = () => import('./Palette.svelte');
const open = async (initial: string) => openDialog((await load()).default, { initial });

// Loaded ahead of need, so that no key typed straight after the shortcut lands in the composer.
setTimeout(load, PRELOAD_MS);

export const openPalette = defineAction({
  id: 'palette.open',
  title: 'Command palette',
  shortcut: 'Mod+K',
  run: () => open(''),
});

defineAction({
  id: 'palette.files',
  title: 'Go to file',
  shortcut: 'Mod+P',
  run: () => open('@'),
});
