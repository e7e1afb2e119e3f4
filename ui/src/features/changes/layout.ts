// Lays the files of a list out as one run of rows, of which only the counts are known.

import type {
  ChangedFile,
  CommentedLines,
  DiffHunk,
  DiffLine,
  DiffRequest,
  DiffRow,
  DiffShape,
} from '../../contract';

/** The unchanged lines that the core shows on each side of a hunk. */
const CONTEXT = 3;
/** How much a comment quotes: its first lines, and the start of each. */
const [QUOTED_LINES, QUOTED_CHARS] = [10, 200];

export interface Part {
  file: ChangedFile;
  request: DiffRequest;
  /** Names its diff as it is now arranged. */
  key: string;
  isOpen: boolean;
  /** Absent while it is collapsed, or has no diff. */
  shape?: DiffShape;
}

export interface Section extends Part {
  /** The row of its heading. */
  start: number;
  end: number;
}

/** The files whose paths have every word of `filter`, in any letter case. */
export function matching(files: ChangedFile[], filter: string): ChangedFile[] {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  return files.filter(({ path }) => words.every((word) => path.toLowerCase().includes(word)));
}

export function layOut(parts: Part[]): Section[] {
  let end = 0;
  return parts.map((part) => {
    const start = end;
    end += 1 + (part.shape?.rows ?? 0);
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

/** A row's place in its file's diff. The heading's is -1. */
export function rowWithin({ start }: Section, row: number): number {
  return row - start - 1;
}

/** Where a row is in a new layout: as far into the same hunk, or else at its file's end. */
export function rowAfter(
  before: Section[],
  now: Section[],
  row: number,
): { row: number; isExact: boolean } | undefined {
  const old = row < 0 ? undefined : sectionAt(before, row);
  const section = now.find(({ file }) => file.path === old?.file.path);
  if (!old || !section) return undefined;
  const [from, to] = [old.shape?.hunkRows ?? [], section.shape?.hunkRows ?? []];
  const hunk =
    from.length === to.length ? from.findLastIndex((it) => it <= rowWithin(old, row)) : -1;
  const wanted = section.start + row - old.start + (to[hunk] ?? 0) - (from[hunk] ?? 0);
  const moved = Math.min(wanted, section.end - 1);
  return { row: moved, isExact: moved === wanted && old.isOpen === section.isOpen };
}

/** Whether a line of the new text, from 1, is near a hunk or in an opened part of a gap. */
export function showsLine(hunks: DiffHunk[], expanded: [number, number][], line: number): boolean {
  return (
    hunks.some(({ newStart, newEnd }) => newStart - CONTEXT < line && line <= newEnd + CONTEXT) ||
    expanded.some(([start, end]) => start < line && line <= end)
  );
}

/** The first row of the next or previous hunk. A file that shows none counts as one change. */
export function changeFrom(sections: Section[], row: number, by: 1 | -1): number | undefined {
  const stops = sections.flatMap(({ start, shape }) =>
    shape?.hunkRows.length ? shape.hunkRows.map((first) => start + 1 + first) : [start],
  );
  return by > 0 ? stops.find((stop) => stop > row) : stops.findLast((stop) => stop < row);
}

export function linesIn(row: DiffRow): DiffLine[] {
  if (row.type === 'gap') return [];
  return row.type === 'unified' ? [row.line] : [row.left ?? [], row.right ?? []].flat();
}

/** A line's number on the side that `lines` are counted on, if it is on that side. */
export function numberIn({ removed }: CommentedLines, line: DiffLine): number | null {
  return removed ? (line.kind === 'removed' ? line.old : null) : line.new;
}

/** Whether `line` is among `lines`. Another version of the file can have other text there. */
export function isAmong(lines: CommentedLines, line: DiffLine): boolean {
  const number = numberIn(lines, line);
  if (!number || number < lines.startLine || number > lines.endLine) return false;
  const quoted = lines.quote[number - lines.startLine];
  return quoted === undefined || quoted === quoteOf(line);
}

function quoteOf({ spans }: DiffLine): string {
  const text = spans.map((span) => (span.type === 'ending' ? '' : span.text)).join('');
  // By code point, so that no character is cut in two.
  return Array.from(text.slice(0, 2 * QUOTED_CHARS))
    .slice(0, QUOTED_CHARS)
    .join('');
}

/** Those of `lines` that are in the new text, unless all of them were removed. */
export function linesOf(path: string, lines: DiffLine[]): CommentedLines | undefined {
  const removed = !lines.some((line) => line.new);
  const numberOf = (line?: DiffLine) => (removed ? line?.old : line?.new);
  // Side by side, an unchanged line comes twice.
  const own = lines.filter(
    (line, n) => numberOf(line) && numberOf(line) !== numberOf(lines[n + 1]),
  );
  const [startLine, endLine] = [numberOf(own[0]), numberOf(own.at(-1))];
  if (!startLine || !endLine) return undefined;
  const first = own.slice(0, QUOTED_LINES).filter((line, n) => numberOf(line) === startLine + n);
  return { path, startLine, endLine, removed, quote: first.map(quoteOf) };
}
