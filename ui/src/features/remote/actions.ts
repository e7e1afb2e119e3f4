import type { Action, Target } from '../../core/actions/registry';
import { hostIdOf, LOCAL } from '../../core/hosts/ids';
import { sessions } from '../../core/sessions/sessions.svelte';
import { openDialog } from '../../kit/dialogs';
import { forwarded } from './ports.svelte';

export const addRemoteWorkspace: Action = {
  id: 'workspace.addRemote',
  title: 'Add remote workspace…',
  run: async () => openDialog((await import('./AddDialog.svelte')).default, {}),
};

function hostFor(target: Target): number {
  const workspace = target.workspace ?? sessions.workspace?.id;
  return workspace === undefined ? LOCAL : hostIdOf(workspace);
}

export const forwardPort: Action = {
  id: 'workspace.forwardPort',
  title: 'Forward a port…',
  enabled: (target) => hostFor(target) !== LOCAL || forwarded.all.length > 0,
  run: async (target) =>
    openDialog((await import('./PortsDialog.svelte')).default, { host: hostFor(target) }),
};
