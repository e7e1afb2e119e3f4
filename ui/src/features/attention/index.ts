// What needs the user or still runs, and quitting.

import type { Feature } from '../feature';
import { actions } from './actions';

export const attention: Feature = { actions };
