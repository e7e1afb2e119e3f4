// The window's copy of each session's unsent comments.

import { SvelteMap } from 'svelte/reactivity';
import type { CommentedLines, LineComment } from '../../contract';
import { call } from '../../core/bridge';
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

export function loadComments(session: number): Promise<boolean> {
  return receive(session, call('line_comments', { session }));
}

/** Waits for a command whose message takes the waiting comments along. */
export async function withComments<T>(session: number, sending: Promise<T>): Promise<T> {
  const result = await sending;
  if (hasComments(session)) await loadComments(session);
  return result;
}

export function removeComment(session: number, id: number): Promise<boolean> {
  return receive(session, call('remove_line_comments', { session, ids: [id] }));
}

export function hasComments(session: number | null): boolean {
  return session !== null && !!comments.get(session)?.length;
}

/** "src/a.rs#L3-L5". */
export function describeLines({ path, startLine, endLine, removed }: CommentedLines): string {
  const end = endLine > startLine ? `-L${endLine}` : '';
  return `${path}#L${startLine}${end}${removed ? ' (removed)' : ''}`;
}
