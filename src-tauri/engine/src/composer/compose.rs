//! Turns a draft into what Codex gets: its prompt expanded, and its mentions checked.

use std::path::Path;

use lectern_codex::ReviewTarget;
use lectern_config::blocking;
use lectern_files::Root;
use lectern_model::{
    Code, Composed, Draft, DraftProblem, Outgoing, Result, SessionId, Task, check_length,
};
use lectern_text::mentions;
use lectern_text::mentions::{Entry, MentionFault, Rewritten};
use lectern_text::template::{Invocation, PREFIX};

use super::prompts::Library;
use super::{once, prompts};
use crate::hub::{Engine, Hub};
use crate::{attachments, comments, images, turns};

/// Sends nothing.
pub async fn preview_draft(engine: &Engine, session: SessionId, text: String) -> Result<Composed> {
    check_length(&text)?;
    let library = match Invocation::parse(&text) {
        Some(_) => prompts::library(engine, session).await?,
        None => Library::default(),
    };
    let (folder, selection) =
        engine.with(move |hub| Ok((hub.root(session)?, super::selection::current(hub)))).await?;
    let attached = attachments::folder(engine, session).await?;
    blocking(move || {
        // A folder that is gone has no files. The turn says what is wrong with it.
        let root = Root::new(&folder).ok();
        let selection = selection.as_ref().zip(root.as_ref());
        let selection = selection.and_then(|(selection, root)| selection.within(root));
        let look = |path: &str| root.as_ref().map_or(Entry::Missing, |at| look_up(at, path));
        let composed = compose(&text, &library, |text| mentions::rewrite(text, look, selection));
        Ok(attachments::expand(&attached, composed))
    })
    .await
}

/// Sends, queues or steers with a draft. If it gives problems, nothing was sent.
pub async fn send_draft(
    engine: &Engine,
    session: SessionId,
    draft: Draft,
    steer: bool,
    anyway: bool,
) -> Result<Vec<DraftProblem>> {
    send(engine, session, None, draft, steer, anyway).await
}

pub async fn send_draft_once(
    engine: &Engine,
    session: SessionId,
    key: String,
    draft: Draft,
    steer: bool,
    anyway: bool,
) -> Result<Vec<DraftProblem>> {
    let known = key.clone();
    // What it mentions can be gone by now, so it is not checked again.
    match engine.with(move |hub| once::was_sent(hub, session, &known)).await? {
        true => Ok(Vec::new()),
        false => send(engine, session, Some(key), draft, steer, anyway).await,
    }
}

async fn send(
    engine: &Engine,
    session: SessionId,
    key: Option<String>,
    draft: Draft,
    steer: bool,
    anyway: bool,
) -> Result<Vec<DraftProblem>> {
    images::image_paths(engine, session, &draft.images).await?;
    let Composed { text, problems } = preview_draft(engine, session, draft.text.clone()).await?;
    if !problems.is_empty() && !anyway {
        return Ok(problems);
    }
    let message = message_of(draft, text)?;
    let submit = move |hub: &mut Hub, message| turns::submit_draft(hub, session, message, steer);
    let send = move |hub: &mut Hub| comments::send_with(hub, session, message, submit);
    engine.with(move |hub| once::unless_sent(hub, session, key, send)).await?;
    Ok(Vec::new())
}

/// For text that nobody is there to mend. Also gives the mentions that go as they were typed.
pub async fn compose_unattended(
    engine: &Engine,
    session: SessionId,
    text: String,
) -> Result<(Outgoing, Vec<DraftProblem>)> {
    let draft = Draft { text: text.clone(), images: Vec::new() };
    let Composed { text, problems } = preview_draft(engine, session, text).await?;
    // A pasted log is full of words that only look like mentions, but a prompt was surely meant.
    if let Some(problem) = problems.iter().find(|problem| problem.text.starts_with(PREFIX)) {
        return Err(Code::BadRequest.because(&problem.message));
    }
    Ok((outgoing(draft, text)?, problems))
}

/// The message for a draft that was composed into `text`.
pub fn outgoing(draft: Draft, text: String) -> Result<Outgoing> {
    let message = message_of(draft, text)?;
    message.check().map(|()| message)
}

/// It may still be empty, since comments can be all that is sent.
fn message_of(draft: Draft, text: String) -> Result<Outgoing> {
    let Draft { text: typed, images } = draft;
    // What a prompt expands to is never a command.
    let task = task_of(&typed).and_then(|_| task_of(&text));
    if task.is_some() && !images.is_empty() {
        return Err(Code::BadRequest.because("This command takes no images. Remove them."));
    }
    Ok(Outgoing { typed: (typed != text).then_some(typed), images, task, ..text.into() })
}

fn compose(typed: &str, library: &Library, rewrite: impl Fn(&str) -> Rewritten) -> Composed {
    let Rewritten { mut text, rejections } = rewrite(typed);
    let mut problems: Vec<DraftProblem> = rejections.into_iter().map(Into::into).collect();
    if let Some(Invocation { name, arguments }) = Invocation::parse(&text) {
        let template = library.template(name);
        match template.and_then(|it| it.expand(arguments).map_err(|error| error.to_string())) {
            Ok(expanded) => {
                // A prompt may ask for the selection. Its other words are not the user's to mend.
                let Rewritten { text: whole, mut rejections } = rewrite(&expanded);
                rejections.retain(|rejection| rejection.reason == MentionFault::NoSelection);
                problems.extend(rejections.into_iter().map(Into::into));
                text = whole;
            }
            Err(message) => problems.push(DraftProblem { text: [PREFIX, name].concat(), message }),
        }
    }
    let mut seen = std::collections::HashSet::new();
    problems.retain(|problem| seen.insert(problem.text.clone()));
    Composed { text, problems }
}

fn look_up(root: &Root, path: &str) -> Entry {
    match root.confine(Path::new(path)) {
        Ok(real) if real.is_file() => Entry::File,
        Ok(_) => Entry::Other,
        Err(_) if root.path().join(path).exists() => Entry::Outside,
        Err(_) => Entry::Missing,
    }
}

/// The commands that Codex carries out. The window handles the others.
fn task_of(text: &str) -> Option<Task> {
    let words: Vec<_> = text.split_whitespace().take(4).collect();
    let target = match words[..] {
        ["/compact"] => return Some(Task::Compact),
        ["/review"] => ReviewTarget::UncommittedChanges,
        ["/review", "branch", branch] => ReviewTarget::BaseBranch { branch: branch.into() },
        ["/review", "commit", sha] => ReviewTarget::Commit { sha: sha.into() },
        [command @ "/review", ..] => {
            ReviewTarget::Custom { instructions: text.trim()[command.len()..].trim().into() }
        }
        _ => return None,
    };
    Some(Task::Review { target })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_commands_are_tasks() {
        let review = |target| Some(Task::Review { target });
        let custom = |words: &str| review(ReviewTarget::Custom { instructions: words.into() });
        for (text, task) in [
            (" /compact\n", Some(Task::Compact)),
            ("/review", review(ReviewTarget::UncommittedChanges)),
            ("/review branch main", review(ReviewTarget::BaseBranch { branch: "main".into() })),
            ("/review commit 1a2b", review(ReviewTarget::Commit { sha: "1a2b".into() })),
            ("/review commit messages,\nplease", custom("commit messages,\nplease")),
            ("/reviews/a.md is stale", None),
            ("/compact is slow", None),
            ("/usr/bin/env is missing", None),
        ] {
            assert_eq!(task_of(text), task, "{text}");
        }
    }
}
