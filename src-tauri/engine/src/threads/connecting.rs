//! Gives a session its Codex thread, starting or resuming it on first need.

use std::path::Path;

use lectern_codex::{Choices, Codex, Error, Thread};
use lectern_config::blocking;
use lectern_model::{Code, Hindrance, Notice, Result, Session, SessionId};
use lectern_store::Synced;
use tokio::sync::OwnedMutexGuard;

use super::{access, archive, catch_up, check_root, goal, releasing};
use crate::backend;
use crate::hub::Engine;

pub(super) type Opened = std::result::Result<Thread, Error>;

/// Starts a new session's thread ahead of its first message, which reports any failure.
pub async fn prepare(engine: Engine, id: SessionId) -> Result<()> {
    if let Err(error) = connect(&engine, id).await {
        tracing::info!(session = %id, %error, "could not start a thread ahead of need");
    }
    Ok(())
}

/// While the guard lives, nobody else starts, resumes or releases the session's thread.
pub async fn hold_thread(engine: &Engine, id: SessionId) -> Result<(OwnedMutexGuard<()>, Session)> {
    let connecting = engine.with(move |hub| Ok(hub.conversation(id)?.connecting.clone())).await?;
    let alone = connecting.lock_owned().await;
    Ok((alone, engine.with(move |hub| hub.session(id).cloned()).await?))
}

/// Like [`connect`], with the thread loaded anew if it cannot take the choices otherwise.
pub async fn connect_for_turn(
    engine: &Engine,
    id: SessionId,
    is_task: bool,
) -> Result<(Codex, String, Choices)> {
    let (codex, thread) = connect(engine, id).await?;
    let choices = access::choices(engine, id).await?;
    if !codex.must_reload(&thread, &choices, is_task).await? {
        return Ok((codex, thread, choices));
    }
    releasing::unload_thread(engine, id).await?;
    let (codex, thread) = connect(engine, id).await?;
    Ok((codex, thread, access::choices(engine, id).await?))
}

/// The workspace's process, and the session's thread, loaded in it.
pub async fn connect(engine: &Engine, id: SessionId) -> Result<(Codex, String)> {
    let (_alone, session) = hold_thread(engine, id).await?;
    connect_held(engine, session).await
}

/// Like [`connect`], under [`hold_thread`].
pub(super) async fn connect_held(engine: &Engine, session: Session) -> Result<(Codex, String)> {
    let (id, workspace) = (session.id, session.workspace);
    let root = check_root(engine, id).await?;
    let codex = backend::signed_in_codex(engine, id).await?;
    let (loaded, had_turn) = engine
        .with(move |hub| {
            Ok((
                backend::get(hub, workspace).routes.serves(id),
                hub.conversation(id)?.notes.had_turn,
            ))
        })
        .await?;
    let opened = match &session.thread {
        Some(thread) if loaded => return Ok((codex, thread.clone())),
        Some(thread) if had_turn => resume(engine, &codex, &session, thread).await?,
        _ => begin(engine, &codex, &session, &root).await?,
    };
    let process = codex.clone();
    let thread = engine
        .with(move |hub| {
            let hindrance = match opened {
                Err(Error::ThreadHeld) => Some(Hindrance::ThreadHeld),
                Err(Error::ThreadGone) => Some(Hindrance::ThreadGone),
                _ => None,
            };
            hub.edit_session(id, |session| session.hindrance = hindrance)?;
            let Thread { id: thread, setup } =
                opened.map_err(|error| backend::diagnose(hub, workspace, error))?;
            hub.edit_session(id, |session| {
                (session.thread, session.setup) = (Some(thread.clone()), Some(setup))
            })?;
            // A process that has since been replaced must not pass its threads on.
            if backend::get(hub, workspace).process().map(|it| it.pid()) == Some(process.pid()) {
                backend::adopt(hub, workspace, thread.clone(), id, None)?;
                releasing::release_idle_threads(hub);
            }
            Ok(thread)
        })
        .await?;
    share_title(engine, id, &codex).await;
    Ok((codex, thread))
}

async fn resume(engine: &Engine, codex: &Codex, session: &Session, thread: &str) -> Result<Opened> {
    archive::unarchive(engine, codex, session.id).await?;
    // First, since old versions read a history by resuming its thread with their defaults.
    let caught_up = catch_up::catch_up(engine, session.id, codex, thread).await;
    let resumed = match access::keep_imported_access(engine, codex, session).await? {
        Ok(()) => goal::load_thread(engine, session.id, codex, thread).await?,
        Err(error) => Err(error),
    };
    // The session can go on without it, and a failed resume or import tells the same cause.
    if let (Err(error), Ok(_), None) = (caught_up, &resumed, &session.importing) {
        let message = format!("Could not read the thread's history. {error}");
        engine.post(move |_| Err(error.code.because(message)));
    }
    Ok(resumed)
}

async fn begin(engine: &Engine, codex: &Codex, session: &Session, root: &Path) -> Result<Opened> {
    let (id, git) = (session.id, engine.environment.git(root).await);
    let origin = blocking(move || Ok(git.origin())).await?;
    let origin = origin.as_deref().map(lectern_codex::without_credentials);
    engine
        .with(move |hub| hub.edit_conversation(id, |conversation| conversation.git_origin = origin))
        .await?;
    Ok(codex.start_thread(&access::thread_options(engine, id).await?).await)
}

/// Tells Codex of a rename that it has not had. After a failure, the next resume tries again.
pub async fn share_title(engine: &Engine, id: SessionId, codex: &Codex) {
    let shared = async {
        let session = engine.with(move |hub| hub.session(id).cloned()).await?;
        let Session { thread: Some(thread), title: Some(title), renamed: true, .. } = session
        else {
            return Ok(());
        };
        if codex.abilities().name {
            codex.name_thread(&thread, &title).await?;
        }
        engine
            .with(move |hub| {
                // A thread that has had no turn is replaced at the next launch.
                let lasts = hub.conversation(id)?.notes.had_turn;
                hub.edit_session(id, |s| s.renamed = !lasts || s.title != Some(title))
            })
            .await
    };
    if let Err(error) = shared.await {
        tracing::warn!(%error, "Codex did not take a session's name");
    }
}

/// Goes on in a new thread, if Codex still cannot find the old one.
pub async fn replace_lost_thread(engine: &Engine, session: SessionId) -> Result<()> {
    match connect(engine, session).await {
        Err(error) if error.code == Code::ThreadGone => {}
        connected => return connected.map(drop),
    }
    engine
        .with(move |hub| {
            hub.edit_conversation(session, |conversation| {
                let transcript = &mut conversation.transcript;
                transcript.notice(None, Notice::NewThread);
                conversation.notes.synced = Synced::after(transcript.next_id().previous());
                conversation.notes.had_turn = false;
            })
        })
        .await?;
    connect(engine, session).await.map(drop)
}
