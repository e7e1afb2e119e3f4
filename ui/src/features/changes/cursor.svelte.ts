// The rows that are selected in the list of diffs, and what can be done with them.

import { openInEditor } from '../links/open';
import { linesIn, linesOf, sectionAt } from './layout';
import { goToTurn } from './origins.svelte';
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
  readonly onHeading = $derived(this.row === this.section?.start);
  readonly #range = $derived.by(() => {
    if (this.#anchor === undefined || this.#within !== this.#place()) return undefined;
    return [Math.min(this.#anchor, this.row), Math.max(this.#anchor, this.row)] as const;
  });
  readonly #rows = $derived.by(() => {
    const [section, [first, last]] = [this.section, this.#range ?? [0, -1]];
    const indexes = Array.from({ length: last - first + 1 }, (_, n) => first + n);
    return section
      ? indexes.flatMap((index) => this.#review.pages.rowAt(section, index) ?? [])
      : [];
  });
  readonly lines = $derived(
    this.section && linesOf(this.section.file.path, this.#rows.flatMap(linesIn)),
  );

  /** The first hunk in the selection. */
  readonly #hunkIndex = $derived(
    this.#rows.flatMap((row) => (row.type === 'gap' ? [] : (row.hunk ?? [])))[0] ?? -1,
  );
  readonly #hunk = $derived(this.section?.shape?.hunks[this.#hunkIndex]);
  /** Of that hunk, or of the file whose heading this is. */
  readonly reversal = $derived.by(() => {
    const file = this.#hunk || this.onHeading ? this.section?.file : undefined;
    return file && this.#review.reversal(file, this.#hunk);
  });

  has(row: number): boolean {
    return this.#range !== undefined && this.#range[0] <= row && row <= this.#range[1];
  }

  moveTo(row: number, extend: boolean): void {
    const section = this.section;
    if (extend && this.#range && section && !this.onHeading) {
      this.row = Math.max(section.start + 1, Math.min(section.end - 1, row));
      return;
    }
    this.row = this.#anchor = row;
    this.#within = this.#place();
  }

  clear(): void {
    this.#anchor = undefined;
  }

  /** Folds a file, shows hidden lines, or opens a line in the editor. */
  activate(): void {
    const [review, section, lines] = [this.#review, this.section, this.lines];
    if (!section) return;
    const row = review.pages.rowAt(section, this.row);
    if (this.onHeading) review.setOpen([section.file], !section.isOpen);
    else if (row?.type === 'gap') review.expand(section.file, row.start, row.end);
    else if (lines) {
      // A removed line opens where it was.
      const line = lines.removed && this.#hunk ? this.#hunk.newStart + 1 : lines.startLine;
      openInEditor(review.session, lines.path, line);
    }
  }

  /** Shows the turn that wrote the selected hunk. */
  goToTurn(): void {
    const origins = this.section && this.#review.origins?.of(this.section, this.#hunkIndex);
    const origin = typeof origins === 'object' && origins.find(Boolean);
    if (origin) goToTurn(this.#review.session, origin);
  }

  #place(): string {
    return `${this.section?.start} ${this.section?.end} ${this.section?.key}`;
  }
}
