import { defineAction } from '../actions/registry';
import { attempt } from '../core/attempt';
import { openDialog } from '../kit/dialogs';
import { toast } from '../kit/toasts.svelte';
import { sessions } from '../sessions/sessions.svelte';
import { showSession } from '../sessions/show';
import { attention } from './attention.svelte';
import { nextCall } from './calls';

export const showAttention = defineAction({
  id: 'attention.list',
  title: 'Show what needs you',
  shortcut: 'Mod+Shift+A',
  run: async () => openDialog((await import('./AttentionDialog.svelte')).default, {}),
});

export const goToNextCall = defineAction({
  id: 'attention.next',
  title: 'Next session that needs you',
  shortcut: 'Mod+Shift+J',
  run() {
    const next = nextCall(attention.calls, sessions.activeId);
    if (next) showSession(next.session.id);
    else toast('No session needs you.');
  },
});

defineAction({
  id: 'window.quit',
  title: 'Quit Lectern',
  shortcut: 'Mod+Q',
  run: () => attempt('request_quit', {}),
});
