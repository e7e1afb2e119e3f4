import { tick } from 'svelte';
import type { ChangeScope } from '../../contract';
import type { Action, Target } from '../../core/actions/registry';
import { enterPane } from '../../core/panes/focus';
import { sidePane } from '../../core/panes/panes.svelte';
import { sessions } from '../../core/sessions/sessions.svelte';
import { fileList } from './options';
import { changesView } from './view.svelte';

export const CHANGES_PANE = 'changes';

/** Opens the Changes pane on a scope of the active session, at `path` if there is one. */
export function showChanges(scope: ChangeScope, path?: string): void {
  changesView.choose(scope, path);
  sidePane.open(CHANGES_PANE);
}

/** With more files than this, a review takes the whole window. */
const FILES_IN_PANE = 10;

/** Opens a scope for reading through, in the whole window if it needs the room. */
export function review(scope: ChangeScope, files = Infinity): Promise<void> {
  changesView.choose(scope);
  sidePane.fills = files > FILES_IN_PANE;
  return enterPane(CHANGES_PANE);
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
  enabled: () => changesView.diffs !== undefined,
  run: () => changesView.diffs?.step(by),
});

export const nextChange = step('changes.next', 'Next change', 'F7', 1);
export const previousChange = step('changes.previous', 'Previous change', 'Shift+F7', -1);

const reviewOf = (type: 'session' | 'uncommitted' | 'branch', title: string): Action => ({
  id: `changes.${type}`,
  title,
  enabled: hasSession,
  run: () => review({ type }),
});

export const filterChanges: Action = {
  id: 'changes.filter',
  title: 'Filter changed files',
  enabled: () => changesView.diffs !== undefined,
  async run() {
    fileList.value = true;
    await tick();
    document.querySelector<HTMLInputElement>('[aria-label="Filter changed files"]')?.select();
  },
};

export const actions = [
  showLatestChanges,
  reviewOf('session', 'Review the whole session'),
  reviewOf('uncommitted', 'Review uncommitted changes'),
  reviewOf('branch', 'Review against the base branch'),
  filterChanges,
  nextChange,
  previousChange,
];
