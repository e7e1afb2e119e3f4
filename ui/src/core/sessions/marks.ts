import type { Session } from '../../contract';

/** The most pressing first. */
export const MARKS = ['waiting', 'failed', 'running', 'unread'] as const;
export type Mark = (typeof MARKS)[number];

export function markOf({ activity, unread }: Session): Mark | undefined {
  if (activity !== 'idle') return activity;
  return unread ? 'unread' : undefined;
}
