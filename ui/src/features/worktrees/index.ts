// Making, applying and removing a worktree.

import type { Feature } from '../feature';
import { actions } from './actions';

export const worktrees: Feature = { actions };
