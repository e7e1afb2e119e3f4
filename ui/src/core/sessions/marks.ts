import type { Session } from '../../contract';

/** The most pressing first. */
export const MARKS = ['waiting', 'failed', 'running', 'queued', 'unread'] as const;
export type Mark = (typeof MARKS)[number];

export function markOf({ activity, unread, placeInLine }: Session): Mark | undefined {
  if (placeInLine) return 'queued';
  if (activity !== 'idle') return activity;
  return unread ? 'unread' : undefined;
}

/** The most pressing of their marks, for a row that stands for them all. */
export function markOfAll(sessions: Session[]): Mark | undefined {
  const marks = new Set(sessions.map(markOf));
  return MARKS.find((mark) => marks.has(mark));
}
