import type { Action } from '../../core/actions/registry';
import { openDialog } from '../../kit/dialogs';

export const changeShortcuts: Action = {
  id: 'window.rebind',
  title: 'Change shortcuts…',
  run: async () => openDialog((await import('./KeysDialog.svelte')).default, {}),
};
