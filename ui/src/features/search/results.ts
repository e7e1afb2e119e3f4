// Search results as a flat list of rows.

import type { SearchHit, SearchKind, SearchResults } from '../../contract';

export const KINDS: Record<SearchKind, { one: string; all: string; isCode?: true }> = {
  title: { one: 'Title', all: 'Titles' },
  message: { one: 'Message', all: 'Messages' },
  reasoning: { one: 'Reasoning', all: 'Reasoning and plans' },
  command: { one: 'Command', all: 'Commands', isCode: true },
  output: { one: 'Output', all: 'Output', isCode: true },
  change: { one: 'Change', all: 'Changes', isCode: true },
  other: { one: 'Other', all: 'Tools, requests and errors' },
};

export type ResultRow =
  | { type: 'session'; session: number; title: string[] | null }
  | { type: 'hit'; session: number; hit: SearchHit }
  | { type: 'within'; session: number }
  | { type: 'more' };

export function resultRows({ groups, more }: SearchResults): ResultRow[] {
  const rows = groups.flatMap(({ session, title, hits, more }): ResultRow[] => [
    { type: 'session', session, title },
    ...hits.map((hit) => ({ type: 'hit' as const, session, hit })),
    ...(more ? [{ type: 'within' as const, session }] : []),
  ]);
  return more ? [...rows, { type: 'more' }] : rows;
}
