// The commit view: choosing files, hunks and lines, the message, and what follows a commit.

import type { Feature } from '../feature';
import { actions } from './actions';

export const commit: Feature = { actions };
