// A session's branch: its status, switching, fetch, pull and push, and its pull request.

import type { Feature } from '../feature';
import { actions } from './actions';

export const branch: Feature = { actions };
