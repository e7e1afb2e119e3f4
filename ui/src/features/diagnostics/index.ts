// The diagnostics dialog and the log.

import type { Feature } from '../feature';
import { actions } from './actions';

export const diagnostics: Feature = { actions };
