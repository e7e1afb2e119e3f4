import type { Session } from '../../contract';

/** The most pressing first. */
export const MARKS = ['waiting', 'failed', 'running', 'queued', 'unread'] as const;
export type Mark = (typeof MARKS)[number];

export function markOf({ activity, unread, placeInLine }: Session): Mark | undefined {
  if (placeInLine) return 'queued';
  if (activity !== 'idle') return activity;
  return unread ? 'unread' : undefined;
}
