// The active session's blocks, as a list that scrolls.

import { onChunkSettled } from '../../core/transcript/markup';
import { onParking } from '../../core/transcript/parking';
import { release, scrollable } from '../../kit/scrollable';
import type { Feature } from '../feature';
import { actions } from './actions';
import { movingActions } from './moving';

const BOXES = 'pre > code, .table';

export const transcript: Feature = {
  actions: [...actions, ...movingActions],
  start() {
    onChunkSettled((chunk) => chunk.querySelectorAll(BOXES).forEach(scrollable));
    onParking((group, parked) =>
      group.querySelectorAll(BOXES).forEach(parked ? release : scrollable),
    );
  },
};
