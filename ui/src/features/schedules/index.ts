// Prompts that run by themselves at set times: their list, their history and their editor.

import type { Feature } from '../feature';
import { actions } from './actions';

export const schedules: Feature = { actions };
