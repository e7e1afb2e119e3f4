// What keeps a session going by itself: its goal, and a wait for a usage limit to reset.

import type { Feature } from '../feature';
import { actions } from './actions';

export const goal: Feature = { actions };
