// Find in a session, search of all sessions, and export.

import type { Feature } from '../feature';
import { actions } from './actions';
import { NEXT_MATCH, PREVIOUS_MATCH } from './keys';

export const search: Feature = { actions, keys: [NEXT_MATCH, PREVIOUS_MATCH] };
