//! Has Codex write a commit's message.

use lectern_config::blocking;
use lectern_git::Git;
use lectern_git::commit::Selection;
use lectern_model::{Cancellable, Code, CommitViewId, PartChoice, Result, SessionId};
use lectern_text::diff::Edit;
use lectern_text::markdown::fenced;
use tokio_util::sync::CancellationToken;

use super::{View, view};
use crate::asking::{self, Question};
use crate::cancelling;
use crate::hub::Engine;

const SUBJECTS: usize = 20;
/// How much of a diff is sent, and how much each file gets at least while there is room.
const DIFF_BYTES: usize = 60_000;
const FILE_BYTES: usize = 1500;

const TASK: &str = "Write the commit message for the changes below. Only these are being committed, \
    whatever else is uncommitted. Give a short subject line, and after a blank line a body that \
    says why, unless the subject says it all. Answer with the message alone, as plain text.";

pub async fn write_commit_message(
    engine: &Engine,
    id: CommitViewId,
    choices: Vec<PartChoice>,
    amend: bool,
) -> Result<String> {
    let view = view(engine, id).await?;
    let (session, git) = (view.session, view.git.clone());
    let token = cancelling::begin(engine, Cancellable::CommitMessage { session }).await?;
    let changes = blocking(move || {
        let last = view.pending.base.last.as_ref().filter(|_| amend);
        let amended = last.map(|last| {
            format!(
                "(This amends a commit, whose message must be covered too.)\n{}\n\n",
                last.message
            )
        });
        Ok(amended.unwrap_or_default() + &view.patch(&view.selection(choices)))
    });
    let changes = changes.await?;
    if changes.is_empty() {
        return Err(Code::BadRequest.because("Select something to write about first."));
    }
    draft_message(engine, session, git, changes, &token).await
}

/// A message for `changes`, a diff of any size, in the style of the repository that `git` is in.
pub async fn draft_message(
    engine: &Engine,
    session: SessionId,
    git: Git,
    changes: String,
    token: &CancellationToken,
) -> Result<String> {
    let subjects = blocking(move || Ok(git.recent_subjects(SUBJECTS)?)).await?;
    let title = engine.with(move |hub| Ok(hub.session(session)?.title.clone())).await?;
    let mut text = TASK.to_owned();
    if !subjects.is_empty() {
        let subjects = fenced("", &subjects.join("\n"));
        text += &format!("\n\nFollow the style and language of the recent subjects:\n\n{subjects}");
    }
    if let Some(title) = title {
        text += &format!("\n\nThey come from a task with the title: {title}");
    }
    text += &format!("\n\n{}", fenced("diff", &cut(&changes, DIFF_BYTES)));
    let answer = asking::ask(engine, session, Question::new(text), token).await?;
    Ok(unfenced(&answer).to_owned())
}

impl View {
    /// The selection alone, as a diff in which no long file crowds out the others.
    fn patch(&self, selection: &Selection) -> String {
        let selected = self.pending.changes.iter().filter(|it| it.is_selected(selection));
        let room = FILE_BYTES.max(DIFF_BYTES / selected.clone().count().max(1));
        let mut patch = String::new();
        for change in selected {
            let file = self.describe(change);
            let from = file.renamed_from.map(|it| format!(" from {it}")).unwrap_or_default();
            patch += &format!("{}: {:?}{from}\n", file.path, file.kind);
            if let Ok(edit) = &change.content
                && patch.len() < DIFF_BYTES
                && let Some(text) = change.selected_text(selection)
            {
                let room = if file.starts_collapsed { FILE_BYTES } else { room };
                patch += &cut(&Edit::new(edit.old.clone(), text).to_patch(), room);
            }
        }
        patch
    }
}

fn cut(text: &str, bytes: usize) -> String {
    match text.len() > bytes {
        true => format!("{}\n(The rest is left out.)\n", &text[..text.floor_char_boundary(bytes)]),
        false => text.to_owned(),
    }
}

/// Models often fence an answer that was asked for as plain text.
fn unfenced(answer: &str) -> &str {
    let inner = answer.strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once('\n'));
    inner.map_or(answer, |(_, inner)| inner.trim())
}
