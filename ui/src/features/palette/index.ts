// Any action, session or file, by name.

import type { Feature } from '../feature';
import { actions } from './actions';

export const palette: Feature = { actions };
