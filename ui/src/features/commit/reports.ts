// What the line above each session's composer says of its latest commit.

import { SvelteMap } from 'svelte/reactivity';
import type { CommitPlace, LastCommit } from '../../contract';

export type Report =
  | { type: 'running' }
  | { type: 'failed' }
  | { type: 'made'; commit: LastCommit; branch: string | null; place: CommitPlace; at: number };

export const reports = new SvelteMap<number, Report>();
