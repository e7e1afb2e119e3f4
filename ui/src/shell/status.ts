import type { Session } from '../contract';

/** The status line's parts: those that the session has a figure for. */
export function statusParts(
  { usage, turnStartedAt, workedMs }: Pick<Session, 'usage' | 'turnStartedAt' | 'workedMs'>,
  now: () => number,
): string[] {
  const parts = [];
  if (usage) parts.push(`ctx remaining=${usage.percentLeft}% (${usage.used}/${usage.window})`);
  const worked = turnStartedAt === null ? workedMs : Math.max(0, now() - turnStartedAt);
  if (worked !== null) parts.push(`worked=${Math.floor(worked / 1000)}s`);
  return parts;
}
