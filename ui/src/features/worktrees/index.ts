// Making a worktree, updating it, settling its conflicts, landing it and removing it.

import type { Feature } from '../feature';
import { actions } from './actions';

export const worktrees: Feature = { actions };
