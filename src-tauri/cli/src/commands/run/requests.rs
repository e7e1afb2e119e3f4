//! Gets each of Codex's requests an answer: on the terminal, from the window, or else a no.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use lectern_codex::{Answer, Request};
use lectern_model::{BlockId, BlockRef, BlockState, Commands, PatchedFile, Result};
use tokio::sync::watch;

use super::{Context, asking};
use crate::terminal::{Keyboard, one_line, printable, say};

/// How often we look whether the window that a request was left to is still open.
const WINDOW_POLL: Duration = Duration::from_millis(250);

pub type Waiting = BTreeMap<BlockId, Pending>;

#[derive(Clone)]
pub struct Pending {
    pub request: Request,
    pub files: Vec<PatchedFile>,
}

/// Takes them one at a time, and lets go of one that is answered elsewhere or becomes void.
pub async fn answer_all(context: Context<'_>, mut waiting: watch::Receiver<Waiting>) -> Result<()> {
    let mut taken = HashSet::new();
    loop {
        let next =
            waiting.borrow_and_update().clone().into_iter().find(|(id, _)| taken.insert(*id));
        let Some((id, pending)) = next else {
            match waiting.changed().await {
                Ok(()) => continue,
                Err(_) => return Ok(()),
            }
        };
        let at = BlockRef { session: context.session, parent: None, id };
        let answering = async {
            match context.keyboard {
                Some(keyboard) => ask(context, at, &pending, &mut *keyboard.lock().await).await,
                None => leave_or_decline(context, at, &pending).await,
            }
        };
        tokio::select! {
            answered = answering => answered?,
            _ = waiting.wait_for(|waiting| !waiting.contains_key(&id)) => {}
        }
    }
}

async fn ask(
    context: Context<'_>,
    at: BlockRef,
    pending: &Pending,
    keyboard: &mut Keyboard,
) -> Result<()> {
    let diffs = context.engine.block_details(at).await?;
    let _paused = context.screen.pause();
    say(&asking::describe(pending, &diffs));
    loop {
        match answer(context, at, asking::ask(keyboard, &pending.request).await?).await {
            // Only what was typed into a form can be put right.
            Err(error) if matches!(pending.request, Request::Form { .. }) => {
                say(&printable(&error.message))
            }
            answered => return answered,
        }
    }
}

async fn leave_or_decline(context: Context<'_>, at: BlockRef, pending: &Pending) -> Result<()> {
    let Context { engine, screen, .. } = context;
    let subject = one_line(&subject(pending));
    if engine.has_window().await? {
        screen.say(format!("Waiting for you in Lectern's window: {subject}"));
        while engine.has_window().await? {
            tokio::time::sleep(WINDOW_POLL).await;
        }
    }
    if is_waiting(context, at).await? {
        screen.say(format!("Declined, with no terminal or window to ask in: {subject}"));
    }
    answer(context, at, Answer::Decline).await
}

/// It is no error to come too late.
async fn answer(context: Context<'_>, at: BlockRef, answer: Answer) -> Result<()> {
    match context.engine.answer(at, answer).await {
        Err(error) if is_waiting(context, at).await? => Err(error),
        _ => Ok(()),
    }
}

async fn is_waiting(context: Context<'_>, at: BlockRef) -> Result<bool> {
    Ok(context.engine.entry(at).await?.block.state == BlockState::Waiting)
}

/// What a request is about, in few words.
fn subject(Pending { request, files }: &Pending) -> String {
    match request {
        Request::Command { host: Some(host), .. } => format!("a connection to {host}"),
        Request::Command { line, .. } => line.clone().unwrap_or("a command".into()),
        Request::FileChange { .. } => {
            format!("changes to {}", Vec::from_iter(files.iter().map(|it| &*it.path)).join(", "))
        }
        Request::Permissions { grants, .. } => grants.join(", "),
        Request::Questions { questions } => {
            Vec::from_iter(questions.iter().map(|it| &*it.text)).join(" ")
        }
        Request::Form { server, message, .. } => format!("{server}: {message}"),
    }
}
