// A session's check, and its wait for the limit on what runs at once.

import type { Feature } from '../feature';
import { actions } from './actions';

export const checks: Feature = { actions };
