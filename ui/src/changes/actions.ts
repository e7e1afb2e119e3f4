import { defineAction, type Target } from '../actions/registry';
import { showAboveComposer } from '../composer/composer.svelte';
import type { ChangeScope } from '../contract';
import { enterPane } from '../panes/focus';
import { definePane, sidePane } from '../panes/panes.svelte';
import { sessions } from '../sessions/sessions.svelte';
import CommentTray from './CommentTray.svelte';
import { wanted } from './wanted.svelte';

showAboveComposer(CommentTray);

const pane = definePane({
  id: 'changes',
  title: 'Changes',
  load: () => import('./pane/ChangesPane.svelte'),
});

/** Opens the Changes pane on a scope of the active session, at `path` if there is one. */
export function showChanges(scope: ChangeScope, path?: string): void {
  wanted.choose(scope, path);
  sidePane.open(pane);
}

const hasSession = (target: Target) => sessions.targeted(target) !== undefined;

export const showLatestChanges = defineAction({
  id: 'changes.show',
  title: 'Show changes',
  shortcut: 'Mod+Shift+D',
  enabled: hasSession,
  run() {
    wanted.choose({ type: 'latest' });
    return enterPane(pane);
  },
});

const step = (id: string, title: string, shortcut: string, by: 1 | -1) =>
  defineAction({
    id,
    title,
    shortcut,
    enabled: () => wanted.step !== undefined,
    run: () => wanted.step?.(by),
  });

export const nextChange = step('changes.next', 'Next change', 'F7', 1);
export const previousChange = step('changes.previous', 'Previous change', 'Shift+F7', -1);
