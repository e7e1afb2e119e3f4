// Lays the files of a list out as one run of rows, of which only the counts are known.

import type { ChangedFile, CommentedLines, DiffRequest, DiffRow, DiffShape } from '../../contract';

/** A file's heading is as tall as this many lines. */
export const HEADING_ROWS = 2;

export interface Part {
  file: ChangedFile;
  request: DiffRequest;
  /** Names its diff as it is now arranged. */
  key: string;
  /** Absent while it is collapsed, or has no diff. */
  shape?: DiffShape;
}

export interface Section extends Part {
  /** The row of its heading. */
  start: number;
  end: number;
}

export function layOut(parts: Part[]): Section[] {
  let end = 0;
  return parts.map((part) => {
    const start = end;
    end += HEADING_ROWS + (part.shape?.rows ?? 0);
    return { ...part, start, end };
  });
}

export function sectionAt(sections: Section[], row: number): Section | undefined {
  let [low, high] = [0, sections.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sections[middle]?.end ?? 0) <= row) low = middle + 1;
    else high = middle;
  }
  return sections[low];
}

/** The first row of the next or previous hunk. A file that shows none counts as one change. */
export function changeFrom(sections: Section[], row: number, by: 1 | -1): number | undefined {
  const stops = sections.flatMap(({ start, shape }) =>
    shape?.hunkRows.length ? shape.hunkRows.map((first) => start + HEADING_ROWS + first) : [start],
  );
  return by > 0 ? stops.find((stop) => stop > row) : stops.findLast((stop) => stop < row);
}

/** The lines that `rows` show: those of the new text, unless all of them were removed. */
export function linesOf(path: string, rows: DiffRow[]): CommentedLines | undefined {
  const lines = rows.flatMap((row) =>
    row.type === 'gap' ? [] : row.type === 'unified' ? [row.line] : [row.left, row.right],
  );
  const removed = !lines.some((line) => line?.new);
  const numbers = lines.flatMap((line) => (removed ? line?.old : line?.new) ?? []);
  const [startLine, endLine] = [numbers[0], numbers.at(-1)];
  return startLine && endLine ? { path, startLine, endLine, removed } : undefined;
}
