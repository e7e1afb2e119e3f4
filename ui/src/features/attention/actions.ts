import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { sessions } from '../../core/sessions/sessions.svelte';
import { showSession } from '../../core/sessions/show';
import { toast } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';
import { attention } from './attention.svelte';
import { nextCall } from './calls';

export const showAttention: Action = {
  id: 'attention.list',
  title: 'Show what needs you',
  shortcut: 'Mod+Shift+A',
  run: async () => openDialog((await import('./AttentionDialog.svelte')).default, {}),
};

export const goToNextCall: Action = {
  id: 'attention.next',
  title: 'Next session that needs you',
  shortcut: 'Mod+Shift+J',
  run() {
    const next = nextCall(attention.calls, sessions.activeId);
    if (next) showSession(next.session.id);
    else toast('No session needs you.');
  },
};

const quit: Action = {
  id: 'window.quit',
  title: 'Quit Lectern',
  shortcut: 'Mod+Q',
  run: () => attempt('request_quit', {}),
};

const keepWorking: Action = {
  id: 'window.keepWorking',
  title: 'Close the window and keep working',
  run: () => attempt('keep_working', {}),
};

export const actions = [showAttention, goToNextCall, quit, keepWorking];
