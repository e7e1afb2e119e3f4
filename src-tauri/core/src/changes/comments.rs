//! Comments on the lines of diffs, which gather until they go out as one message.

use std::path::{Component, Path};

use lectern_text::mentions::mention;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Lectern;
use crate::error::{Code, Result};
use crate::session::SessionId;

const COMMENT_LIMIT: usize = 100;
const COMMENT_CHARS: usize = 4000;

/// Lines of a diff, counted from 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommentedLines {
    pub path: String,
    pub start_line: u32,
    pub end_line: u32,
    /// They are all gone from the file, and numbered as they were before.
    pub removed: bool,
}

/// A comment that has not been sent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LineComment {
    pub id: u32,
    pub lines: CommentedLines,
    pub text: String,
}

impl LineComment {
    fn in_words(&self) -> String {
        let CommentedLines { path, start_line, end_line, removed } = &self.lines;
        let end = if end_line > start_line { format!("-L{end_line}") } else { String::new() };
        let side = if *removed { " (removed lines, numbered as before the change)" } else { "" };
        format!("{}#L{start_line}{end}{side}\n{}", mention(path), self.text)
    }
}

impl Lectern {
    pub async fn line_comments(&self, session: SessionId) -> Result<Vec<LineComment>> {
        self.with(move |hub| Ok(hub.ledger(session)?.comments.clone())).await
    }

    pub async fn add_line_comment(
        &self,
        session: SessionId,
        lines: CommentedLines,
        text: String,
    ) -> Result<Vec<LineComment>> {
        let text = text.trim().to_owned();
        if !(1..=COMMENT_CHARS).contains(&text.chars().count()) {
            let message = format!("Write a comment of 1 to {COMMENT_CHARS} characters.");
            return Err(Code::BadRequest.because(message));
        }
        let inside = Path::new(&lines.path).components().all(|c| matches!(c, Component::Normal(_)));
        if !inside || lines.path.is_empty() || !(1..=lines.end_line).contains(&lines.start_line) {
            return Err(Code::BadRequest.because("Comment on lines of a file in this folder."));
        }
        self.edit_comments(session, move |comments| {
            if comments.len() >= COMMENT_LIMIT {
                let message = format!("{COMMENT_LIMIT} comments are waiting. Send them first.");
                return Err(Code::BadRequest.because(message));
            }
            let id = comments.last().map_or(1, |last| last.id + 1);
            comments.push(LineComment { id, lines, text });
            Ok(())
        })
        .await
    }

    pub async fn remove_line_comments(
        &self,
        session: SessionId,
        ids: Vec<u32>,
    ) -> Result<Vec<LineComment>> {
        self.edit_comments(session, move |comments| {
            comments.retain(|comment| !ids.contains(&comment.id));
            Ok(())
        })
        .await
    }

    /// They are forgotten only once the message is kept.
    pub async fn send_line_comments(&self, session: SessionId) -> Result<Vec<LineComment>> {
        let comments = self.line_comments(session).await?;
        if comments.is_empty() {
            return Err(Code::BadRequest.because("Comment on a line of a diff first."));
        }
        let parts: Vec<_> = comments.iter().map(LineComment::in_words).collect();
        self.send(session, format!("Comments on the changes:\n\n{}", parts.join("\n\n"))).await?;
        self.remove_line_comments(session, comments.iter().map(|c| c.id).collect()).await
    }

    async fn edit_comments(
        &self,
        session: SessionId,
        edit: impl FnOnce(&mut Vec<LineComment>) -> Result<()> + Send + 'static,
    ) -> Result<Vec<LineComment>> {
        self.with(move |hub| {
            hub.edit_ledger(session, |ledger| edit(&mut ledger.comments))??;
            hub.save();
            Ok(hub.ledger(session)?.comments.clone())
        })
        .await
    }
}
