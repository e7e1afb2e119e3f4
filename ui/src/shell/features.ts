// The one list of features. Its order is that of the side pane's tabs and of the list of keys.

import { bindable } from '../core/actions/bindings.svelte';
import { registerAction } from '../core/actions/registry';
import { sidePane } from '../core/panes/panes.svelte';
import { askpass } from '../features/askpass';
import { attempts } from '../features/attempts';
import { attention } from '../features/attention';
import { branch } from '../features/branch';
import { branching } from '../features/branching';
import { changes } from '../features/changes';
import { checks } from '../features/checks';
import { commit } from '../features/commit';
import { composer } from '../features/composer';
import { copying } from '../features/copying';
import { diagnostics } from '../features/diagnostics';
import { embeds } from '../features/embeds';
import type { Feature } from '../features/feature';
import { files } from '../features/files';
import { goal } from '../features/goal';
import { hosts } from '../features/hosts';
import { links } from '../features/links';
import { palette } from '../features/palette';
import { preview } from '../features/preview';
import { quoting } from '../features/quoting';
import { remote } from '../features/remote';
import { schedules } from '../features/schedules';
import { search } from '../features/search';
import { sessions } from '../features/sessions';
import { settings } from '../features/settings';
import { terminal } from '../features/terminal';
import { setup } from '../features/setup';
import { transcript } from '../features/transcript';
import { worktrees } from '../features/worktrees';
import { actions } from './actions';
import { zoomActions } from './zoom';

const FEATURES: Feature[] = [
  { actions: [...actions, ...zoomActions] },
  sessions,
  composer,
  transcript,
  goal,
  checks,
  links,
  embeds,
  copying,
  quoting,
  preview,
  changes,
  commit,
  files,
  branching,
  worktrees,
  attempts,
  schedules,
  terminal,
  branch,
  askpass,
  hosts,
  remote,
  search,
  settings,
  setup,
  diagnostics,
  palette,
  attention,
];

export function installFeatures(): void {
  for (const { keys = [], actions = [], panes = [], start } of FEATURES) {
    keys.forEach(bindable);
    actions.forEach(registerAction);
    panes.forEach((pane) => sidePane.add(pane));
    start?.();
  }
}
