import type { Action } from '../../core/actions/registry';
import { openDialog } from '../../kit/dialogs';

export const openSettings: Action = {
  id: 'window.settings',
  title: 'Open settings',
  shortcut: 'Mod+,',
  run: async () => openDialog((await import('./SettingsDialog.svelte')).default, {}),
};
