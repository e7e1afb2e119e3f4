import type { Exploration } from '../../../contract';
import { counted } from '../../../kit/words';

/** One row, or two or more consecutive ones that only read and search. */
export type Item<T> = [T, ...T[]];

/** A row that has its turn's fold begins an item, and one that `isAlone` also ends it. */
export function folded<T extends { explores: boolean; fold?: unknown }>(
  rows: T[],
  isAlone?: (row: T) => boolean,
): Item<T>[] {
  const items: Item<T>[] = [];
  for (const row of rows) {
    const last = items.at(-1);
    if (row.explores && !row.fold && last?.[0].explores && !isAlone?.(last[0])) last.push(row);
    else items.push([row]);
  }
  return items;
}

const NAMED = 3;

/** "Read a.rs, b.rs · Searched todo in src". */
export function exploredInWords(explorations: Exploration[]): string {
  const verbs = { read: 'Read', search: 'Searched', list: 'Listed' };
  const parts = Object.entries(verbs).flatMap(([verb, word]) => {
    const subjects = [
      ...new Set(explorations.filter((e) => e.verb === verb).map((e) => e.subject)),
    ];
    if (subjects.length === 0) return [];
    const rest = subjects.length > NAMED ? ` and ${counted(subjects.length - NAMED, 'other')}` : '';
    return `${word} ${subjects.slice(0, NAMED).join(', ')}${rest}`;
  });
  return parts.join(' · ');
}
