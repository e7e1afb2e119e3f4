//! The end of what a terminal has printed, and how far its reader has come.

use std::collections::VecDeque;

use lectern_model::{TerminalOutput, TerminalReplay, TerminalSize};

/// Between this much and twice as much is kept.
const KEPT_BYTES: usize = 512 << 10;
/// The most that one reply carries.
const READ_BYTES: usize = 64 << 10;
/// How far a program may run ahead of the reader. After Ctrl+C, about this much is left to show.
const LEAD_BYTES: usize = 2 * READ_BYTES;
const MODE_LIMIT: usize = 64;
const SIZE_LIMIT: usize = 256;

/// A position counts the bytes since the terminal began.
pub struct Backlog {
    text: String,
    /// The position of `text`.
    start: usize,
    /// Each size, and the position from which it held. The first holds for all before it too.
    sizes: VecDeque<(usize, TerminalSize)>,
    /// The private modes that dropped text set or reset, the latest last. They say, for one, that a
    /// program has the whole screen.
    modes: Vec<(u16, bool)>,
    /// All before this has been shown. Absent while nobody keeps up.
    reader: Option<usize>,
    was_shown: bool,
    /// Where the pieces end that have been read. They stay so, for a reader that asks ahead.
    piece_ends: VecDeque<usize>,
}

impl Backlog {
    pub fn new(size: TerminalSize) -> Self {
        let sizes = [(0, size)].into();
        let (text, modes, piece_ends) = Default::default();
        Self { text, start: 0, sizes, modes, reader: None, was_shown: false, piece_ends }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_whole(&self) -> bool {
        self.start == 0
    }

    pub fn push(&mut self, more: &str) {
        self.text.push_str(more);
        if self.text.len() > 2 * KEPT_BYTES {
            self.drop_oldest();
        }
    }

    pub fn resize(&mut self, size: TerminalSize) {
        let end = self.end();
        self.sizes.retain(|&(from, _)| from < end);
        self.sizes.push_back((end, size));
        self.sizes.drain(..self.sizes.len().saturating_sub(SIZE_LIMIT));
    }

    /// Whether the program may print more.
    pub fn has_room(&self) -> bool {
        self.reader.is_none_or(|reader| self.end().saturating_sub(reader) < LEAD_BYTES)
    }

    pub fn set_reader(&mut self, position: Option<usize>) {
        self.reader = position;
    }

    /// The piece that comes `ahead` pieces after the one at `from`, if it has been printed.
    pub fn read(&mut self, mut from: usize, ahead: u32) -> TerminalOutput {
        for _ in 0..ahead {
            match self.piece(from) {
                None | Some("") => break,
                Some(text) => from += text.len(),
            }
        }
        match self.piece(from) {
            None => TerminalOutput::Missed,
            Some("") => TerminalOutput::Ended,
            Some(text) => {
                TerminalOutput::Text { next: (from + text.len()) as f64, text: text.into() }
            }
        }
    }

    fn piece(&mut self, from: usize) -> Option<&str> {
        let rest = self.text.get(from.checked_sub(self.start)?..)?;
        let end = self.piece_ends.get(self.piece_ends.partition_point(|&end| end <= from)).copied();
        let length =
            rest.floor_char_boundary(end.map_or(READ_BYTES, |it| READ_BYTES.min(it - from)));
        if end.is_none() && length > 0 {
            self.piece_ends.push_back(from + length);
        }
        Some(&rest[..length])
    }

    pub fn replay(&mut self) -> TerminalReplay {
        // For the first reader nothing is old, and a shell may be waiting for its answers.
        if !std::mem::replace(&mut self.was_shown, true) && self.is_whole() {
            return TerminalReplay { parts: Vec::new(), next: 0.0 };
        }
        let set =
            |&(mode, is_on): &(u16, bool)| format!("\x1b[?{mode}{}", if is_on { 'h' } else { 'l' });
        let mut parts = vec![(self.sizes[0].1, self.modes.iter().map(set).collect())];
        let ends = self.sizes.iter().skip(1).map(|&(from, _)| from).chain([self.end()]);
        let mut rest = self.text.as_str();
        for (&(_, size), end) in self.sizes.iter().zip(ends) {
            let length = end.saturating_sub(self.end() - rest.len());
            let (mut text, after) = rest.split_at(length);
            rest = after;
            while !text.is_empty() {
                let (part, more) = text.split_at(text.floor_char_boundary(READ_BYTES));
                parts.push((size, part.to_owned()));
                text = more;
            }
        }
        TerminalReplay { parts, next: self.end() as f64 }
    }

    /// Cuts before a line or an escape sequence, so that none is cut in two.
    fn drop_oldest(&mut self) {
        let least = self.text.ceil_char_boundary(self.text.len() - KEPT_BYTES);
        let near =
            self.text[least..].bytes().take(READ_BYTES).position(|it| b"\n\x1b".contains(&it));
        let cut = least + near.unwrap_or(0);
        for (mode, is_on) in self.text[..cut].split('\x1b').skip(1).flat_map(modes_in) {
            self.modes.retain(|it| it.0 != mode);
            self.modes.extend((self.modes.len() < MODE_LIMIT).then_some((mode, is_on)));
        }
        self.text.drain(..cut);
        self.start += cut;
        self.piece_ends.retain(|&end| end > self.start);
    }
}

/// Those that the text after an escape character sets or resets, as `[?1049h` does.
fn modes_in(sequence: &str) -> impl Iterator<Item = (u16, bool)> {
    let rest = sequence.strip_prefix("[?").unwrap_or("");
    let after = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
    let numbers =
        if after.starts_with(['h', 'l']) { &rest[..rest.len() - after.len()] } else { "" };
    numbers
        .split(';')
        .filter_map(move |number| Some((number.parse().ok()?, after.starts_with('h'))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(columns: u16) -> TerminalSize {
        TerminalSize { columns, rows: 24 }
    }

    #[test]
    fn only_a_later_reader_gets_a_replay_and_each_part_has_its_size() {
        let mut backlog = Backlog::new(size(80));
        backlog.push("wide");
        assert!(backlog.replay().parts.is_empty());
        assert_eq!(backlog.read(0, 0), TerminalOutput::Text { text: "wide".into(), next: 4.0 });
        backlog.resize(size(60));
        backlog.resize(size(40));
        backlog.push("é");
        let TerminalReplay { parts, next } = backlog.replay();
        assert_eq!(parts[1..], [(size(80), "wide".into()), (size(40), "é".into())]);
        assert_eq!((next, backlog.read(6, 0)), (6.0, TerminalOutput::Ended));
        assert_eq!([5, 7].map(|from| backlog.read(from, 0)), [const { TerminalOutput::Missed }; 2]);
    }

    #[test]
    fn pieces_that_are_asked_for_ahead_fit_together_in_whatever_order_they_are_read() {
        let piece = |text: &str, next| TerminalOutput::Text { text: text.into(), next };
        let mut backlog = Backlog::new(size(80));
        backlog.push("a");
        assert_eq!(backlog.read(0, 1), TerminalOutput::Ended);
        backlog.push("b");
        backlog.push("c");
        assert_eq!(backlog.read(0, 1), piece("bc", 3.0));
        backlog.push("d");
        assert_eq!([backlog.read(0, 0), backlog.read(1, 1)], [piece("a", 1.0), piece("d", 4.0)]);
    }

    #[test]
    fn a_flood_waits_for_a_reader_or_else_is_dropped_and_leaves_its_modes() {
        let mut backlog = Backlog::new(size(80));
        backlog.push("[?7l\x1b[?25l\x1b[?1049;1h\x1b[?25h\x1b[?6n");
        backlog.resize(size(100));
        backlog.set_reader(Some(0));
        let lines = "\x1b[31mé\n".repeat(1000);
        while backlog.has_room() {
            backlog.push(&lines);
        }
        assert!(backlog.end() < LEAD_BYTES + lines.len());
        backlog.set_reader(None);
        for _ in 0..500 {
            backlog.push(&lines);
            assert!(backlog.has_room() && backlog.text.len() <= 2 * KEPT_BYTES);
        }
        assert_eq!(backlog.read(0, 0), TerminalOutput::Missed);
        let parts = backlog.replay().parts;
        assert_eq!(parts[0].1, "\x1b[?1049h\x1b[?1h\x1b[?25h");
        assert!(parts[1].1.starts_with(['\n', '\x1b']) && parts[1].0 == size(100));
        assert_eq!(parts[1..].iter().map(|it| &*it.1).collect::<String>(), backlog.text);
    }
}
