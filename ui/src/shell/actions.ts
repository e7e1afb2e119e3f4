import { tick } from 'svelte';
import type { Action } from '../core/actions/registry';
import { focusComposer } from '../core/focus';
import { enterPane } from '../core/panes/focus';
import { sidePane } from '../core/panes/panes.svelte';
import { openDialog } from '../kit/dialogs';
import { Lazy } from '../kit/lazy.svelte';
import { frame } from './frame.svelte';

export const sessionTree = new Lazy(() => import('../features/navigation/SessionTree.svelte'));

export const toggleSidebar: Action = {
  id: 'window.sidebar',
  title: 'Toggle sidebar',
  shortcut: 'Mod+B',
  run: () => frame.showSidebar(!frame.hasSidebar),
};

const goToSessions: Action = {
  id: 'window.sessions',
  title: 'Go to the sessions tree',
  shortcut: 'Mod+Shift+S',
  async run() {
    frame.showSidebar(true);
    await sessionTree.load().then(tick);
    document.querySelector<HTMLElement>('[role=tree][aria-label=Sessions]')?.focus();
  },
};

export const showShortcuts: Action = {
  id: 'window.shortcuts',
  title: 'Keyboard shortcuts',
  shortcut: 'Mod+/',
  run: async () => openDialog((await import('./ShortcutsDialog.svelte')).default, {}),
};

export const closePane: Action = {
  id: 'window.closePane',
  title: 'Close pane',
  shortcut: 'Mod+Alt+B',
  enabled: () => sidePane.current !== undefined,
  run() {
    sidePane.close();
    focusComposer();
  },
};

export const fillWindow: Action = {
  id: 'window.fill',
  title: 'Fill the window with the pane',
  shortcut: 'Mod+Shift+M',
  enabled: () => sidePane.current !== undefined,
  run() {
    sidePane.fills = !sidePane.fills;
    if (sidePane.current) enterPane(sidePane.current.id);
  },
};

export const actions = [toggleSidebar, goToSessions, showShortcuts, fillWindow, closePane];
