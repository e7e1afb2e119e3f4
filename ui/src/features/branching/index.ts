// Fork, edit and retry.

import type { Feature } from '../feature';
import { actions } from './actions';

export const branching: Feature = { actions };
