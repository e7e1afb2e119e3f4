// The run of consecutive rows that the window holds, out of all that the store has.

import type { Page } from '../../contract';

export interface Span<T> {
  rows: T[];
  hasOlder: boolean;
  hasNewer: boolean;
}

type Identified = { id: number };

/**
 * Adds a page. One that no longer touches the span, which has moved since, is dropped. One that
 * comes after a row in the middle, as when a fold opens, takes the place of all that followed it.
 */
export function withPage<T extends Identified>(
  span: Span<T> | undefined,
  page: Pick<Page, 'span' | 'hasOlder' | 'hasNewer'> & { rows: T[] },
): Span<T> | undefined {
  const { rows, hasOlder, hasNewer } = page;
  switch (page.span.type) {
    case 'before':
      if (span?.rows[0]?.id !== page.span.id) return span;
      return { ...span, rows: [...rows, ...span.rows], hasOlder };
    case 'after': {
      const { id } = page.span;
      const at = span?.rows.findLastIndex((row) => row.id === id) ?? -1;
      if (!span || at < 0) return span;
      return { ...span, rows: [...span.rows.slice(0, at + 1), ...rows], hasNewer };
    }
    default:
      return { rows, hasOlder, hasNewer };
  }
}

/** Whether a new row with this id belongs in the span. A turn's closing block can come late. */
export function covers({ rows, hasOlder, hasNewer }: Span<Identified>, id: number): boolean {
  return (!hasOlder || id > (rows[0]?.id ?? 0)) && (!hasNewer || id < (rows.at(-1)?.id ?? 0));
}

/** Drops the rows outside `first..=last`. They can be paged in again. */
export function narrowed<T extends Identified>(
  span: Span<T>,
  first: number,
  last: number,
): Span<T> {
  const rows = span.rows.filter(({ id }) => first <= id && id <= last);
  if (rows.length === span.rows.length || rows.length === 0) return span;
  return {
    rows,
    hasOlder: span.hasOlder || rows[0] !== span.rows[0],
    hasNewer: span.hasNewer || rows.at(-1) !== span.rows.at(-1),
  };
}
