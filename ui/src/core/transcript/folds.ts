// A finished turn's steps fold into its first, whose block then has a `fold`.

import type { Fold } from '../../contract';

interface Foldable {
  id: number;
  fold?: Fold;
}

/** The open key of the fold on a step. The engine reads it too, to leave closed steps out of pages. */
export function foldKey(first: number): string {
  return `steps:${first}`;
}

/** Whether a fold hides a block that is not before its own. */
export function hides({ last, kept }: Fold, id: number): boolean {
  return id <= last && !kept.includes(id);
}

/** The rows that closed folds leave. Each fold's own row stays, to stand for it. */
export function withoutFolded<T extends Foldable>(rows: T[], isClosed: (row: T) => boolean): T[] {
  let closed: Fold | undefined;
  return rows.filter((row) => {
    if (closed && hides(closed, row.id)) return false;
    if (row.fold) closed = isClosed(row) ? row.fold : undefined;
    return true;
  });
}
