//! Comments on the lines of diffs, which gather until they go out as one message.

use std::path::{Component, Path};

use lectern_model::{Code, CommentedLines, LineComment, Result, SessionId};

use crate::hub::Engine;
use crate::{changes, turns};

const COMMENT_LIMIT: usize = 100;
const COMMENT_CHARS: usize = 4000;

pub async fn line_comments(engine: &Engine, session: SessionId) -> Result<Vec<LineComment>> {
    engine.with(move |hub| Ok(changes::ledger(hub, session)?.comments.clone())).await
}

pub async fn add_line_comment(
    engine: &Engine,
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
    edit_comments(engine, session, move |comments| {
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
    engine: &Engine,
    session: SessionId,
    ids: Vec<u32>,
) -> Result<Vec<LineComment>> {
    edit_comments(engine, session, move |comments| {
        comments.retain(|comment| !ids.contains(&comment.id));
        Ok(())
    })
    .await
}

/// They are forgotten only once the message is kept.
pub async fn send_line_comments(engine: &Engine, session: SessionId) -> Result<Vec<LineComment>> {
    let comments = line_comments(engine, session).await?;
    if comments.is_empty() {
        return Err(Code::BadRequest.because("Comment on a line of a diff first."));
    }
    let parts: Vec<_> = comments.iter().map(LineComment::in_words).collect();
    turns::send(engine, session, format!("Comments on the changes:\n\n{}", parts.join("\n\n")))
        .await?;
    remove_line_comments(engine, session, comments.iter().map(|c| c.id).collect()).await
}

async fn edit_comments(
    engine: &Engine,
    session: SessionId,
    edit: impl FnOnce(&mut Vec<LineComment>) -> Result<()> + Send + 'static,
) -> Result<Vec<LineComment>> {
    engine
        .with(move |hub| {
            changes::edit_ledger(hub, session, |ledger| edit(&mut ledger.comments))??;
            hub.save();
            Ok(changes::ledger(hub, session)?.comments.clone())
        })
        .await
}
