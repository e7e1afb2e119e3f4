import type { Action } from '../../core/actions/registry';
import { openDialog } from '../../kit/dialogs';
import { preload } from '../../kit/lazy.svelte';

const load = preload(() => import('./Palette.svelte'));
const open = async (initial: string) => openDialog((await load()).default, { initial });

export const openPalette: Action = {
  id: 'palette.open',
  title: 'Command palette',
  shortcut: 'Mod+K',
  run: () => open(''),
};

const goToFile: Action = {
  id: 'palette.files',
  title: 'Go to file',
  shortcut: 'Mod+P',
  run: () => open('@'),
};

export const goToSession: Action = {
  id: 'palette.sessions',
  title: 'Go to session',
  run: () => open('#'),
};

export const actions = [openPalette, goToFile, goToSession];
