//! The message that ends a review. Codex gives its findings only as this text:
//!
//! ```text
//! The verdict.
//!
//! Full review comments:
//!
//! - [P1] A title — /root/a.rs:4-6
//!   What is wrong.
//! ```

use serde::{Deserialize, Serialize};
use ts_rs::TS;

const HEADINGS: [&str; 2] = ["Review comment:", "Full review comments:"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// From 0, the most urgent, to 3.
    pub priority: Option<u8>,
    pub title: String,
    /// In a block, it is relative to the session's root where it lies inside.
    pub path: String,
    /// From 1, and both included.
    pub start_line: u32,
    pub end_line: u32,
}

#[derive(Debug, PartialEq)]
pub struct Review {
    pub verdict: String,
    /// Each with its explanation, in Markdown.
    pub findings: Vec<(Finding, String)>,
}

impl Review {
    /// Nothing unless the message has findings and all of it is understood, so that no word is lost.
    pub fn parse(message: &str) -> Option<Self> {
        let lines: Vec<_> = message.lines().collect();
        let heading = lines.iter().rposition(|line| HEADINGS.contains(line))?;
        let mut findings: Vec<(Finding, String)> = Vec::new();
        for line in &lines[heading + 1..] {
            match (line.strip_prefix("- "), findings.last_mut()) {
                (Some(first), _) => findings.push((Finding::parse(first)?, String::new())),
                (None, Some((_, body))) => {
                    body.push_str(line.strip_prefix("  ").or(line.is_empty().then_some(""))?);
                    body.push('\n');
                }
                (None, None) => line.is_empty().then_some(())?,
            }
        }
        findings.iter_mut().for_each(|(_, body)| body.truncate(body.trim_end().len()));
        let verdict = lines[..heading].join("\n").trim().to_owned();
        (!findings.is_empty()).then_some(Self { verdict, findings })
    }
}

impl Finding {
    fn parse(line: &str) -> Option<Self> {
        let (title, place) = line.rsplit_once(" — ")?;
        let (path, lines) = place.rsplit_once(':')?;
        let (start, end) = lines.split_once('-')?;
        let (start_line, end) = (start.parse::<u32>().ok()?.max(1), end.parse().ok()?);
        let ranked = (0..=3).find_map(|n| Some((Some(n), title.strip_prefix(&format!("[P{n}]"))?)));
        let (priority, title) = ranked.unwrap_or((None, title));
        let (title, path) = (title.trim().to_owned(), path.to_owned());
        Some(Self { priority, title, path, start_line, end_line: start_line.max(end) })
    }

    /// As `a.rs:4` or `a.rs:4-6`.
    pub fn place(&self) -> String {
        match (&self.path, self.start_line, self.end_line) {
            (path, start, end) if start == end => format!("{path}:{start}"),
            (path, start, end) => format!("{path}:{start}-{end}"),
        }
    }

    /// Its priority, title and place, as a line of text.
    pub fn heading(&self) -> String {
        let priority = self.priority.map_or(String::new(), |level| format!("[P{level}] "));
        format!("{priority}{} — {}", self.title, self.place())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn findings_keep_their_lists_dashes_and_paragraphs() {
        let message = "Two bugs.\n\nFull review comments:\n\n\
            - [P0] Slow — and wrong — /a b/c:d.rs:4-6\n  One:\n  \n  - two\n\n\
            - Unranked — /e.rs:0-0\n  Three.";
        let Review { verdict, findings } = Review::parse(message).unwrap();
        assert_eq!(verdict, "Two bugs.");
        let read: Vec<_> = findings.iter().map(|(it, body)| (it.heading(), &**body)).collect();
        let first = "[P0] Slow — and wrong — /a b/c:d.rs:4-6".to_owned();
        assert_eq!(read, [(first, "One:\n\n- two"), ("Unranked — /e.rs:1".into(), "Three.")]);
        assert_eq!((findings[0].0.priority, &*findings[0].0.path), (Some(0), "/a b/c:d.rs"));
    }

    #[test]
    fn a_message_that_is_not_all_understood_stays_text() {
        for rest in ["", "- No place", "- A — /a:1-2\nunindented", "Words\n- A — /a:1-2"] {
            assert_eq!(Review::parse(&format!("Bad.\n\nReview comment:\n\n{rest}")), None);
        }
    }
}
