import { tick } from 'svelte';
import { defineAction } from '../actions/registry';
import { attempt } from '../core/attempt';
import { openDialog } from '../kit/dialogs';
import { frame } from './frame.svelte';

export const toggleSidebar = defineAction({
  id: 'window.sidebar',
  title: 'Toggle sidebar',
  shortcut: 'Mod+B',
  run: () => frame.showSidebar(!frame.hasSidebar),
});

defineAction({
  id: 'window.sessions',
  title: 'Go to the sessions tree',
  shortcut: 'Mod+Shift+S',
  async run() {
    frame.showSidebar(true);
    await tick();
    document.querySelector<HTMLElement>('[role=tree][aria-label=Sessions]')?.focus();
  },
});

export const showShortcuts = defineAction({
  id: 'window.shortcuts',
  title: 'Keyboard shortcuts',
  shortcut: 'Mod+/',
  run: async () => openDialog((await import('../actions/ShortcutsDialog.svelte')).default, {}),
});

export const openSettings = defineAction({
  id: 'window.settings',
  title: 'Open settings',
  shortcut: 'Mod+,',
  run: async () => openDialog((await import('../settings/SettingsDialog.svelte')).default, {}),
});

export const showDiagnostics = defineAction({
  id: 'window.diagnostics',
  title: 'Diagnostics',
  run: async () =>
    openDialog((await import('../diagnostics/DiagnosticsDialog.svelte')).default, {}),
});

export const openLog = defineAction({
  id: 'window.log',
  title: 'Open log',
  run: () => attempt('open_log', {}),
});
