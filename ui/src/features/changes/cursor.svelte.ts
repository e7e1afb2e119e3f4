// The rows that are selected in the list of diffs, and what can be done with them.

import type { UndoTarget } from '../../contract';
import { openInEditor } from '../links/open';
import { HEADING_ROWS, linesOf, sectionAt } from './layout';
import type { Review } from './review.svelte';

export class Cursor {
  /** Before the first row until the user moves it. */
  row = $state(-1);
  /** The other end of the selection, in the same file. */
  #anchor = $state<number>();
  /** The diff in which it was made. Once that is arranged otherwise, its rows mean other lines. */
  #within = $state<string>();
  readonly #review: Review;

  constructor(review: Review) {
    this.#review = review;
  }

  readonly section = $derived.by(() => sectionAt(this.#review.sections, this.row));
  readonly onHeading = $derived(
    this.row >= 0 && this.row < (this.section?.start ?? 0) + HEADING_ROWS,
  );
  readonly #range = $derived.by(() => {
    if (this.#anchor === undefined || this.#within !== this.#place()) return undefined;
    return [Math.min(this.#anchor, this.row), Math.max(this.#anchor, this.row)] as const;
  });
  readonly #rows = $derived.by(() => {
    const [section, [first, last]] = [this.section, this.#range ?? [0, -1]];
    const indexes = Array.from({ length: last - first + 1 }, (_, n) => first + n);
    return section ? indexes.flatMap((index) => this.#review.rowAt(section, index) ?? []) : [];
  });
  readonly lines = $derived(this.section && linesOf(this.section.file.path, this.#rows));

  /** The first hunk in the selection, where the list is a finished turn's. */
  readonly #hunk = $derived.by(() => {
    const [index] = this.#rows.flatMap((row) => (row.type === 'gap' ? [] : (row.hunk ?? [])));
    return index === undefined ? undefined : this.section?.shape?.hunks[index];
  });
  readonly undoTarget = $derived.by((): UndoTarget | undefined => {
    const [block, path, hunk] = [this.#review.list?.turn, this.section?.file.path, this.#hunk];
    return block && path && hunk ? { type: 'hunk', block, path, hunk } : undefined;
  });

  has(row: number): boolean {
    return this.#range !== undefined && this.#range[0] <= row && row <= this.#range[1];
  }

  moveTo(row: number, extend: boolean): void {
    const section = this.section;
    if (extend && this.#range && section && !this.onHeading) {
      this.row = Math.max(section.start + HEADING_ROWS, Math.min(section.end - 1, row));
      return;
    }
    // A heading is one stop, though it is taller than a row.
    const start = sectionAt(this.#review.sections, row)?.start ?? 0;
    const inHeading = row > start && row < start + HEADING_ROWS;
    const passes =
      this.row === start && start + HEADING_ROWS < (this.#review.sections.at(-1)?.end ?? 0);
    this.row = this.#anchor = inHeading ? start + (passes ? HEADING_ROWS : 0) : row;
    this.#within = this.#place();
  }

  clear(): void {
    this.#anchor = undefined;
  }

  /** Folds a file, shows hidden lines, or opens a line in the editor. */
  activate(): void {
    const [review, section, lines] = [this.#review, this.section, this.lines];
    if (!section) return;
    const row = review.rowAt(section, this.row);
    if (this.onHeading) review.setOpen([section.file], !section.shape);
    else if (row?.type === 'gap') review.expand(section.file, row.start, row.end);
    else if (lines) {
      // A removed line opens where it was.
      const line = lines.removed && this.#hunk ? this.#hunk.newStart + 1 : lines.startLine;
      openInEditor(review.session, lines.path, line);
    }
  }

  #place(): string {
    return `${this.section?.start} ${this.section?.end} ${this.section?.key}`;
  }
}
