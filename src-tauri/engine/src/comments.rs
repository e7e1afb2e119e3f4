//! Comments on the lines of diffs, which gather until they go out with the next message.

use std::path::{Component, Path};

use lectern_model::{Code, CommentedLines, LineComment, Outgoing, Result, SessionId};

use crate::hub::{Engine, Hub};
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
    let text = checked(&text)?;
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

pub async fn edit_line_comment(
    engine: &Engine,
    session: SessionId,
    id: u32,
    text: String,
) -> Result<Vec<LineComment>> {
    let text = checked(&text)?;
    edit_comments(engine, session, move |comments| {
        let gone =
            || Code::NotFound.because("That comment has been sent or removed. Add a new one.");
        comments.iter_mut().find(|comment| comment.id == id).ok_or_else(gone)?.text = text;
        Ok(())
    })
    .await
}

fn checked(text: &str) -> Result<String> {
    let text = text.trim();
    if !(1..=COMMENT_CHARS).contains(&text.chars().count()) {
        let message = format!("Write a comment of 1 to {COMMENT_CHARS} characters.");
        return Err(Code::BadRequest.because(message));
    }
    Ok(text.into())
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

/// Sends them as a message of their own.
pub async fn send_line_comments(engine: &Engine, session: SessionId) -> Result<Vec<LineComment>> {
    if line_comments(engine, session).await?.is_empty() {
        return Err(Code::BadRequest.because("Comment on a line of a diff first."));
    }
    let submit = move |hub: &mut Hub, message| turns::submit(hub, session, message);
    engine.with(move |hub| send_with(hub, session, Outgoing::default(), submit)).await?;
    Ok(Vec::new())
}

/// Hands `message` to `submit` with the waiting comments at its end, and forgets them if it is
/// taken. A task has no place for them, so they wait on.
pub fn send_with(
    hub: &mut Hub,
    session: SessionId,
    mut message: Outgoing,
    submit: impl FnOnce(&mut Hub, Outgoing) -> Result<()>,
) -> Result<()> {
    let comments = &changes::ledger(hub, session)?.comments;
    let parts: Vec<_> = comments.iter().map(LineComment::in_words).collect();
    let has_comments = !parts.is_empty() && message.task.is_none();
    if has_comments {
        for text in message.typed.iter_mut().chain([&mut message.text]) {
            let gap = if text.is_empty() { "" } else { "\n\n" };
            *text = format!("{text}{gap}Comments on the changes:\n\n{}", parts.join("\n\n"));
        }
    }
    message.check()?;
    submit(hub, message)?;
    match has_comments {
        true => changes::edit_ledger(hub, session, |ledger| ledger.comments.clear()),
        false => Ok(()),
    }
}

/// For a message that goes to a new session instead of the one that it was written in.
pub fn hand_over(hub: &mut Hub, from: SessionId, to: SessionId) -> Result<()> {
    let comments = changes::edit_ledger(hub, from, |ledger| std::mem::take(&mut ledger.comments))?;
    changes::edit_ledger(hub, to, |ledger| ledger.comments = comments)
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
