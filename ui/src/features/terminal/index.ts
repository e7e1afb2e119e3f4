// The terminals under the conversation, and the workspace's actions, which run in them.

import type { Feature } from '../feature';
import { actions } from './actions';

export const terminal: Feature = { actions };
