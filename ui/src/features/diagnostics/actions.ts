import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { openDialog } from '../../kit/dialogs';

export const showDiagnostics: Action = {
  id: 'window.diagnostics',
  title: 'Diagnostics',
  run: async () => openDialog((await import('./DiagnosticsDialog.svelte')).default, {}),
};

export const openLog: Action = {
  id: 'window.log',
  title: 'Open log',
  run: () => attempt('open_log', {}),
};

export const actions = [showDiagnostics, openLog];
