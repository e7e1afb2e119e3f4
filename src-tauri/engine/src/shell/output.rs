//! What a program prints: as text, and as the agent is told of it.

use lectern_text::ansi;
use lectern_text::markdown::fenced;

/// Makes text of bytes that come in pieces, which can end within a character.
#[derive(Default)]
pub struct Decoder(Vec<u8>);

impl Decoder {
    pub fn decode(&mut self, more: &[u8]) -> String {
        self.0.extend(more);
        let is_unfinished = |from: &usize| {
            let error = str::from_utf8(&self.0[*from..]).err();
            error.is_some_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
        };
        let end = self.0.len();
        let whole = (end.saturating_sub(3)..end).find(is_unfinished).unwrap_or(end);
        let text = String::from_utf8_lossy(&self.0[..whole]).into_owned();
        self.0.drain(..whole);
        text
    }
}

/// How a line ended.
#[derive(Debug)]
pub struct Outcome {
    pub line: String,
    /// Absent if the user stopped it.
    pub exit_code: Option<i32>,
    /// The end of what it printed, as plain text.
    pub output: String,
    is_cut: bool,
}

impl Outcome {
    /// How much of the end of the output it keeps.
    pub const BYTES: usize = 16 << 10;

    pub fn new(line: String, exit_code: Option<i32>, printed: &str) -> Self {
        let start = printed.ceil_char_boundary(printed.len().saturating_sub(Self::BYTES));
        let text = ansi::strip(&printed[start..]);
        // Of a line that was redrawn, such as a progress meter, only the last state counts.
        let lines = text.lines().map(|it| it.rsplit('\r').find(|it| !it.is_empty()).unwrap_or(""));
        let output = lines.collect::<Vec<_>>().join("\n").trim_end().to_owned();
        Self { line, exit_code, output, is_cut: start > 0 }
    }

    /// The line, how it ended and what it printed, in Markdown.
    pub fn report(&self) -> String {
        let ending = match self.exit_code {
            Some(code) => format!("It exited with code {code}"),
            None => "It was stopped".to_owned(),
        };
        let output = match (self.output.as_str(), self.is_cut) {
            ("", _) => "printed nothing.".to_owned(),
            (output, false) => format!("printed:\n\n{}", fenced("", output)),
            (output, true) => format!("its output ends with:\n\n{}", fenced("", output)),
        };
        format!("{}\n\n{ending}, and {output}", fenced("", &self.line))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn text_is_the_same_however_it_is_cut(
            text: String,
            noise: Vec<u8>,
            size in 1..5_usize,
        ) {
            let bytes = [&noise, text.as_bytes(), b"."].concat();
            let mut decoder = Decoder::default();
            let pieces: String = bytes.chunks(size).map(|piece| decoder.decode(piece)).collect();
            assert_eq!(pieces, String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn a_report_has_plain_text_that_cannot_leave_its_fence() {
        let printed = "1%\r\x1b[31m100%\x1b[0m\r\n```\r\n";
        assert_eq!(
            Outcome::new("make".into(), Some(2), printed).report(),
            "```\nmake\n```\n\nIt exited with code 2, and printed:\n\n````\n100%\n```\n````"
        );
        let long = Outcome::new("yes".into(), None, &"é\n".repeat(Outcome::BYTES));
        assert!(long.output.len() <= Outcome::BYTES);
        assert!(long.report().contains("It was stopped, and its output ends with:"));
    }
}
