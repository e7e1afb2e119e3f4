import type { ChangeScope } from '../../contract';
import type { Action, Target } from '../../core/actions/registry';
import { enterPane } from '../../core/panes/focus';
import { sidePane } from '../../core/panes/panes.svelte';
import { sessions } from '../../core/sessions/sessions.svelte';
import { changesView } from './view.svelte';

export const CHANGES_PANE = 'changes';

/** Opens the Changes pane on a scope of the active session, at `path` if there is one. */
export function showChanges(scope: ChangeScope, path?: string): void {
  changesView.choose(scope, path);
  sidePane.open(CHANGES_PANE);
}

const hasSession = (target: Target) => sessions.targeted(target) !== undefined;

export const showLatestChanges: Action = {
  id: 'changes.show',
  title: 'Show changes',
  shortcut: 'Mod+Shift+D',
  enabled: hasSession,
  run() {
    changesView.choose({ type: 'latest' });
    return enterPane(CHANGES_PANE);
  },
};

const step = (id: string, title: string, shortcut: string, by: 1 | -1): Action => ({
  id,
  title,
  shortcut,
  enabled: () => changesView.step !== undefined,
  run: () => changesView.step?.(by),
});

export const nextChange = step('changes.next', 'Next change', 'F7', 1);
export const previousChange = step('changes.previous', 'Previous change', 'Shift+F7', -1);

export const actions = [showLatestChanges, nextChange, previousChange];
