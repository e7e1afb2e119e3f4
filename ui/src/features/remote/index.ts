// Adding a workspace that is on another machine, and forwarding that machine's ports.

import { onUpdate } from '../../core/updates';
import type { Feature } from '../feature';
import { addRemoteWorkspace, forwardPort } from './actions';
import { forwarded } from './ports.svelte';

export const remote: Feature = {
  actions: [addRemoteWorkspace, forwardPort],
  start: () => onUpdate('forwardedPorts', ({ ports }) => (forwarded.all = ports)),
};
