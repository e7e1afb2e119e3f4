// How each open worktree stands to its workspace and to the others. Nothing loads this until a
// session has a worktree.

import { SvelteMap } from 'svelte/reactivity';
import type { Session, Standing } from '../../contract';
import { call } from '../../core/bridge';
import { coalesced } from '../../core/coalesced';
import { onDiskChange } from '../../core/disk';
import { sessions } from '../../core/sessions/sessions.svelte';
import { launched, onUpdate } from '../../core/updates';

/** Looking takes a few calls of git for each worktree. */
const REST_MS = 1000;

const standings = new SvelteMap<number, Standing[]>();
/** Each workspace has its own, so that one on a slow host holds up no other. */
const lookers: Record<number, () => Promise<void>> = {};

/** Nothing until it is known. */
export function standingOf({ workspace, worktree }: Pick<Session, 'workspace' | 'worktree'>) {
  const found = standings.get(workspace)?.find(({ folder }) => folder === worktree?.folder);
  return found && { ...found, workspace };
}

async function look(workspace: number) {
  // The marks are then left out. Whatever is done next with a worktree meets the cause, and says it.
  standings.set(workspace, await call('worktree_standings', { workspace }).catch(() => []));
}

/** Looks at a workspace's worktrees again, soon. */
export function refresh(workspace = sessions.workspace?.id): void {
  if (workspace === undefined) return;
  (lookers[workspace] ??= coalesced(() => launched.then(() => look(workspace)), REST_MS))();
}

/** For each workspace with an open worktree, a text that changes when a turn there ends. */
function versions(): Record<number, string> {
  const open = [...sessions.byId.values()].filter(({ closed }) => !closed);
  const found: Record<number, string> = {};
  for (const { workspace, worktree } of open) if (worktree) found[workspace] = '';
  for (const { id, workspace, workedMs, settingUp, hindrance } of open) {
    if (workspace in found) found[workspace] += `${id} ${workedMs} ${settingUp} ${hindrance},`;
  }
  return found;
}

let seen: Record<number, string> = {};

function refreshChanged() {
  const before = seen;
  seen = versions();
  for (const workspace of Object.keys(seen).map(Number)) {
    if (before[workspace] !== seen[workspace]) refresh(workspace);
  }
}

function refreshActive() {
  if (sessions.workspace && sessions.workspace.id in seen) refresh();
}

refreshChanged();
onUpdate('sessions', refreshChanged);
onUpdate('deleted', refreshChanged);
onUpdate('shown', refreshActive);
onUpdate('operations', ({ operations }) => operations.length || refreshActive());
onDiskChange(() => sessions.active?.turnStartedAt === null && refreshActive());
