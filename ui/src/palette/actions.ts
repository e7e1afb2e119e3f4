import { defineAction } from '../actions/registry';
import { openDialog } from '../kit/dialogs';
import { ahead } from '../kit/lazy.svelte';

const load = ahead(() => import('./Palette.svelte'));
const open = async (initial: string) => openDialog((await load()).default, { initial });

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
