// A rate limit in words.

import type { RateLimit } from '../../../contract';

export const left = ({ usedPercent }: RateLimit) => Math.max(0, Math.round(100 - usedPercent));

function span(minutes: number): string {
  if (minutes < 60) return `${minutes}m`;
  return minutes < 24 * 60 ? `${Math.round(minutes / 60)}h` : `${Math.round(minutes / 1440)}d`;
}

export function label({ name, windowMinutes }: RateLimit): string {
  return [name, windowMinutes && span(windowMinutes)].filter(Boolean).join(' ') || 'Limit';
}

export function inFull(limit: RateLimit): string {
  const reset = limit.resetsAt && `, resets ${new Date(limit.resetsAt * 1000).toLocaleString()}`;
  return `${label(limit)}: ${left(limit)}% left${reset || ''}`;
}
