// Find in a session, search of all sessions, and export.

import type { Feature } from '../feature';
import { actions } from './actions';

export const search: Feature = { actions };
