// What can be done to a workspace or a session.

import type { Feature } from '../feature';
import { actions } from './actions';

export const sessions: Feature = { actions };
