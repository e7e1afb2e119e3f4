// Reads rows of a terminal as text, and finds the cells of a part of that text.

import type { IBuffer } from '@xterm/xterm';

/** Some cells of one row. `end` is past the last. */
export interface Cells {
  row: number;
  start: number;
  end: number;
  text: string;
}

export class Rows {
  /** A line that wraps is one line in it. */
  readonly text: string;
  /** The cell of each of the text's code units. A line break has none. */
  readonly #cells: (Omit<Cells, 'text'> | undefined)[] = [];

  constructor(buffer: IBuffer, from: number, to: number) {
    let text = '';
    const cell = buffer.getNullCell();
    for (let row = from; row < to; row++) {
      const line = buffer.getLine(row);
      const wraps = buffer.getLine(row + 1)?.isWrapped;
      const length = text.length + (line?.translateToString(true).length ?? 0);
      for (let start = 0; text.length < length && line?.getCell(start, cell); start++) {
        if (cell.getWidth() === 0) continue;
        text += cell.getChars() || ' ';
        const place = { row, start, end: start + cell.getWidth() };
        while (this.#cells.length < text.length) this.#cells.push(place);
      }
      if (wraps) continue;
      text += '\n';
      this.#cells.push(undefined);
    }
    this.text = text;
  }

  /** One for each row that the part lies in. */
  cellsOf(offset: number, length: number): Cells[] {
    const found: Cells[] = [];
    for (let at = offset; at < offset + length; at++) {
      const [cell, last, text] = [this.#cells[at], found.at(-1), this.text.charAt(at)];
      if (cell && last?.row === cell.row) [last.end, last.text] = [cell.end, last.text + text];
      else if (cell) found.push({ ...cell, text });
    }
    return found;
  }
}
