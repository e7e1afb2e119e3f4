// The window's copy of each session's unsent comments.

import { SvelteMap } from 'svelte/reactivity';
import type { CommentedLines, LineComment } from '../../contract';
import { reportFailure } from '../../core/toasts.svelte';

export const comments = new SvelteMap<number, LineComment[]>();

/** Takes the answer to a command about comments, or shows its failure. Says whether it worked. */
export async function receive(session: number, answer: Promise<LineComment[]>): Promise<boolean> {
  try {
    comments.set(session, await answer);
    return true;
  } catch (failure) {
    reportFailure(failure);
    return false;
  }
}

/** "src/a.rs#L3-L5". */
export function describeLines({ path, startLine, endLine, removed }: CommentedLines): string {
  const end = endLine > startLine ? `-L${endLine}` : '';
  return `${path}#L${startLine}${end}${removed ? ' (removed)' : ''}`;
}
