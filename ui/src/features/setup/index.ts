// What Codex is set up to do: its servers, skills, instructions, rules, hooks, access and account.

import type { Feature } from '../feature';
import { showSetup, showTabs } from './actions';

export const setup: Feature = { actions: [showSetup, ...showTabs] };
