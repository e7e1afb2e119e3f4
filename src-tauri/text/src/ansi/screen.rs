//! As much of a terminal as progress bars need.

use std::collections::VecDeque;

use anstyle_parse::{Params, Perform};

use super::style::Style;
use crate::html::push_span;

/// How far up the cursor reaches. Rows above that are final, and kept only as HTML.
const HEIGHT: usize = 200;
/// The most cells that one escape can blank. Text itself never wraps.
const WIDTH: usize = 256;

type Cell = (char, Style);

pub(super) struct Screen {
    scrolled_off: Vec<String>,
    /// Never empty, and `row` is always within it.
    rows: VecDeque<Vec<Cell>>,
    row: usize,
    column: usize,
    style: Style,
}

impl Screen {
    pub(super) fn new() -> Self {
        let rows = VecDeque::from([Vec::new()]);
        Self { scrolled_off: Vec::new(), rows, row: 0, column: 0, style: Style::default() }
    }

    pub(super) fn into_html(mut self) -> Vec<String> {
        // Rows that were erased below the cursor, and the one after a final line end, are not output.
        while self.rows.len() > self.row && self.rows.back().is_some_and(Vec::is_empty) {
            self.rows.pop_back();
        }
        self.scrolled_off.extend(self.rows.iter().map(|cells| row_html(cells)));
        self.scrolled_off
    }

    fn line_feed(&mut self) {
        self.column = 0;
        self.row += 1;
        if self.row == self.rows.len() {
            self.rows.push_back(Vec::new());
        }
        if self.rows.len() > HEIGHT {
            self.scrolled_off.extend(self.rows.pop_front().map(|cells| row_html(&cells)));
            self.row -= 1;
        }
    }

    fn move_to(&mut self, row: usize, column: usize) {
        self.row = row.min(self.rows.len() - 1);
        self.column = column.min(self.rows[self.row].len().max(WIDTH));
    }

    fn erase_line(&mut self, mode: usize) {
        let cells = &mut self.rows[self.row];
        match mode {
            0 => cells.truncate(self.column),
            1 if self.column + 1 < cells.len() => {
                cells[self.column.saturating_sub(WIDTH)..=self.column].fill(blank());
            }
            1 | 2 => cells.clear(),
            _ => {}
        }
        self.move_to(self.row, self.column);
    }
}

impl Perform for Screen {
    fn print(&mut self, c: char) {
        if c.is_control() && c != '\t' {
            return;
        }
        let cells = &mut self.rows[self.row];
        if self.column >= cells.len() {
            cells.resize(self.column + 1, blank());
        }
        cells[self.column] = (c, self.style);
        self.column += 1;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => self.line_feed(),
            b'\r' => self.column = 0,
            b'\t' => self.print('\t'),
            b'\x08' => self.column = self.column.saturating_sub(1),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], overflowed: bool, action: u8) {
        if overflowed || !private.is_empty() {
            return;
        }
        let mode = params.iter().flatten().next().map_or(0, |&number| usize::from(number));
        let (row, column, count) = (self.row, self.column, mode.max(1));
        match action {
            b'm' => self.style.apply(params),
            b'A' => self.move_to(row.saturating_sub(count), column),
            b'B' => self.move_to(row + count, column),
            b'C' => self.move_to(row, column + count),
            b'D' => self.move_to(row, column.saturating_sub(count)),
            b'E' => self.move_to(row + count, 0),
            b'F' => self.move_to(row.saturating_sub(count), 0),
            b'G' => self.move_to(row, count - 1),
            b'K' => self.erase_line(mode),
            // Only "erase below" redraws. Clearing the whole screen would lose output.
            b'J' if mode == 0 => {
                self.rows.truncate(row + 1);
                self.erase_line(0);
            }
            _ => {}
        }
    }
}

fn blank() -> Cell {
    (' ', Style::default())
}

fn row_html(cells: &[Cell]) -> String {
    let mut html = String::with_capacity(cells.len());
    for run in cells.chunk_by(|left, right| left.1 == right.1) {
        let text: String = run.iter().map(|&(c, _)| c).collect();
        push_span(&mut html, run[0].1.class().as_deref(), &text);
    }
    html
}
