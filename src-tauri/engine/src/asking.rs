//! Asks Codex one question for a session, in a thread that leaves no trace.

use lectern_codex::event::{Event, Item, Outcome};
use lectern_codex::request::Answer;
use lectern_codex::{Codex, ThreadOptions};
use lectern_model::{Cancellable, Code, Error, Result, Session, SessionId};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_util::sync::CancellationToken;

use crate::hub::Engine;
use crate::{backend, cancelling, threads};

/// Codex would wait for the network without end.
const RETRY_LIMIT: usize = 5;

const ASIDE: &str = "(This is a side question. Any work above goes on elsewhere, so do not continue it, and change nothing. Only answer.)";

pub struct Question {
    text: String,
    /// The agent has the session's conversation so far.
    with_history: bool,
}

impl Question {
    pub fn new(text: String) -> Self {
        Self { text, with_history: false }
    }
}

/// Answers a question about the conversation, in a fork that is thrown away. Gives Markdown.
pub async fn answer_aside(engine: &Engine, session: SessionId, text: String) -> Result<String> {
    let token = cancelling::begin(engine, Cancellable::SideQuestion { session }).await?;
    let with_history =
        engine.with(move |hub| Ok(hub.conversation(session)?.notes.had_turn)).await?;
    let text = format!("{text}\n\n{ASIDE}");
    ask(engine, session, Question { text, with_history }, &token).await
}

/// Gives the last message of the answer. The agent has the session's model and root, can read what
/// the session can, and can write nothing. The session may be running a turn meanwhile.
pub async fn ask(
    engine: &Engine,
    session: SessionId,
    question: Question,
    token: &CancellationToken,
) -> Result<String> {
    let asked = ask_and_clean_up(engine.clone(), session, question, token.clone());
    cancelling::or_finish(token, asked).await
}

async fn ask_and_clean_up(
    engine: Engine,
    session: SessionId,
    question: Question,
    token: CancellationToken,
) -> Result<String> {
    threads::check_root(&engine, session).await?;
    let codex = backend::signed_in_codex(&engine, session).await?;
    let session = engine.with(move |hub| hub.session(session).cloned()).await?;
    let (workspace, thread) =
        (session.workspace, open_thread(&engine, &codex, session, question.with_history).await?);
    let (followed, pid) = (thread.clone(), codex.pid());
    let events = engine.with(move |hub| {
        let backend = backend::get(hub, workspace);
        match backend.process().map(|it| it.pid()) == Some(pid) {
            true => Ok(backend.routes.follow(followed)),
            false => Err(codex_gone()),
        }
    });
    let mut events = events.await?;
    let answered = async {
        cancelling::check(&token)?;
        codex.start_ephemeral_turn(&thread, question.text).await?;
        read_answer(&codex, &thread, &mut events, &token).await
    };
    let answer = answered.await;
    if let Err(error) = codex.unsubscribe(&thread).await {
        tracing::info!(%error, "Codex had already dropped a question's thread");
    }
    engine.post(move |hub| {
        backend::get(hub, workspace).routes.unfollow(&thread);
        Ok(())
    });
    answer
}

async fn open_thread(
    engine: &Engine,
    codex: &Codex,
    session: Session,
    with_history: bool,
) -> Result<String> {
    let ThreadOptions { mut choices, worktree, variables } =
        threads::thread_options(engine, session.id).await?;
    if let Some(setup) = session.setup.filter(|_| choices.model.is_none()) {
        (choices.model, choices.effort) = (Some(setup.model), choices.effort.or(setup.effort));
    }
    let options = ThreadOptions { choices, worktree, variables };
    let Some(origin) = session.thread.filter(|_| with_history) else {
        return Ok(codex.start_ephemeral_thread(&options).await?);
    };
    threads::unarchive(engine, codex, session.id).await?;
    Ok(codex.fork_ephemeral_thread(&origin, &options).await?)
}

/// Returns once the turn has ended, which it brings about if `token` is cancelled.
async fn read_answer(
    codex: &Codex,
    thread: &str,
    events: &mut UnboundedReceiver<Event>,
    token: &CancellationToken,
) -> Result<String> {
    let (mut answer, mut commands, mut retries) = (String::new(), Vec::new(), 0);
    let (stop, mut is_stopping) = (token.child_token(), false);
    let outcome = loop {
        let event = tokio::select! {
            event = events.recv() => event.ok_or_else(codex_gone)?,
            () = stop.cancelled(), if !is_stopping => {
                is_stopping = true;
                codex.interrupt(thread, None).await?;
                continue;
            }
        };
        match event {
            Event::Item { item: Item::AgentMessage { text, .. }, completed: true, .. } => {
                answer = text;
            }
            Event::Item { id, item: Item::Command { .. }, completed: false } => commands.push(id),
            Event::Request { id, .. } => {
                if let Err(error) = codex.answer(&id, &Answer::Decline) {
                    tracing::debug!(%error, "Codex had already dropped a request");
                }
            }
            Event::Problem { will_retry: true, .. } => {
                retries += 1;
                if retries > RETRY_LIMIT {
                    stop.cancel();
                }
            }
            Event::TurnEnded(outcome) => break outcome,
            _ => {}
        }
    };
    if !commands.is_empty()
        && let Err(error) = codex.end_commands(thread, &commands).await
    {
        tracing::warn!(%error, "could not end the commands of a question");
    }
    let failure = match outcome {
        Outcome::Completed if !answer.trim().is_empty() => return Ok(answer.trim().to_owned()),
        Outcome::Failed(problem) => problem.message,
        Outcome::Interrupted if retries > RETRY_LIMIT => {
            "Codex cannot reach the model. Check your connection, and try again.".to_owned()
        }
        Outcome::Completed | Outcome::Interrupted => "Codex gave no answer. Try again.".to_owned(),
    };
    Err(Code::Backend.because(failure))
}

fn codex_gone() -> Error {
    Code::Backend.because("Codex stopped before it had answered. Try again, which restarts it.")
}
