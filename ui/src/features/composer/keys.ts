// The keys that belong to the composer, and so are not actions.

import type { Binding } from '../../core/actions/bindings.svelte';

const key = (name: string, title: string, shortcut: string): Binding => ({
  id: `composer.${name}`,
  title,
  shortcut,
  scope: 'composer',
});

export const SEND = key('send', 'Send, or queue during a turn', 'Enter');
export const STEER = key('steer', 'Steer the running turn', 'Mod+Enter');
export const SEND_ANYWAY = key('sendAnyway', 'Send anyway', 'Alt+Enter');
export const NEW_LINE = key('newLine', 'New line', 'Shift+Enter');
export const SHELL = key('shell', 'Begin a shell command', '!');
export const RECALL_OLDER = key('recallOlder', 'Recall a sent message', 'ArrowUp');
export const RECALL_NEWER = key('recallNewer', 'Recall the next one', 'ArrowDown');

export const keys = [SEND, STEER, SEND_ANYWAY, NEW_LINE, SHELL, RECALL_OLDER, RECALL_NEWER];
