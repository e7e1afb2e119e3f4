//! Gives a session its Codex thread, starting or resuming it on first need.

use std::path::Path;

use lectern_codex::{Choices, Codex, Error, Thread};
use tokio::sync::OwnedMutexGuard;

use super::{Session, SessionId};
use crate::Lectern;
use crate::error::{Code, Result};
use crate::history::{Hindrance, Synced};
use crate::transcript::BlockRef;

pub(super) type Opened = std::result::Result<Thread, Error>;

impl Lectern {
    /// Starts a new session's thread ahead of its first message, which reports any failure.
    pub(crate) async fn prepare(self, id: SessionId) -> Result<()> {
        if let Err(error) = self.connect(id).await {
            tracing::info!(session = id, %error, "could not start a thread ahead of need");
        }
        Ok(())
    }

    /// While the guard lives, nobody else starts, resumes or releases the session's thread.
    pub(crate) async fn hold_thread(
        &self,
        id: SessionId,
    ) -> Result<(OwnedMutexGuard<()>, Session)> {
        let connecting = self.with(move |hub| Ok(hub.conversation(id)?.connecting.clone())).await?;
        let alone = connecting.lock_owned().await;
        Ok((alone, self.with(move |hub| hub.session(id).cloned()).await?))
    }

    /// Like [`Self::connect`], with the thread loaded anew if it cannot take the choices otherwise.
    pub(super) async fn connect_for_turn(
        &self,
        id: SessionId,
        is_task: bool,
    ) -> Result<(Codex, String, Choices)> {
        let (codex, thread) = self.connect(id).await?;
        let choices = self.choices(id).await?;
        if !codex.must_reload(&thread, &choices, is_task).await? {
            return Ok((codex, thread, choices));
        }
        self.unload_thread(id).await?;
        let (codex, thread) = self.connect(id).await?;
        Ok((codex, thread, self.choices(id).await?))
    }

    /// The workspace's process, and the session's thread, loaded in it.
    pub(crate) async fn connect(&self, id: SessionId) -> Result<(Codex, String)> {
        let (_alone, session) = self.hold_thread(id).await?;
        let workspace = session.workspace;
        let root = self.check_root(id).await?;
        let codex = self.signed_in_codex(id).await?;
        let (loaded, had_turn) = self
            .with(move |hub| {
                Ok((hub.backend(workspace).serves(id), hub.conversation(id)?.notes.had_turn))
            })
            .await?;
        let opened = match &session.thread {
            Some(thread) if loaded => return Ok((codex, thread.clone())),
            Some(thread) if had_turn => self.resume(&codex, &session, thread).await?,
            _ => self.begin(&codex, &session, &root).await?,
        };
        let process = codex.clone();
        let thread = self
            .with(move |hub| {
                let hindrance = match opened {
                    Err(Error::ThreadHeld) => Some(Hindrance::ThreadHeld),
                    Err(Error::ThreadGone) => Some(Hindrance::ThreadGone),
                    _ => None,
                };
                hub.edit_session(id, |session| session.hindrance = hindrance)?;
                let Thread { id: thread, setup } =
                    opened.map_err(|error| hub.diagnose(workspace, error))?;
                hub.edit_session(id, |session| {
                    (session.thread, session.setup) = (Some(thread.clone()), Some(setup))
                })?;
                // A process that has since been replaced must not pass its threads on.
                if hub.backend(workspace).process.as_ref().map(Codex::pid) == Some(process.pid()) {
                    hub.adopt(workspace, thread.clone(), id, None)?;
                    hub.release_idle_threads();
                }
                Ok(thread)
            })
            .await?;
        self.share_title(id, &codex).await;
        Ok((codex, thread))
    }

    async fn resume(&self, codex: &Codex, session: &Session, thread: &str) -> Result<Opened> {
        // First, since old versions read a history by resuming its thread with their defaults.
        let caught_up = self.catch_up(session.id, codex, thread).await;
        let resumed = match self.keep_imported_access(codex, session).await? {
            Ok(()) => self.load_thread(session.id, codex, thread).await?,
            Err(error) => Err(error),
        };
        // The session can go on without it, and a failed resume or import tells the same cause.
        if let (Err(error), Ok(_), None) = (caught_up, &resumed, &session.importing) {
            let message = format!("Could not read the thread's history. {error}");
            self.post(move |_| Err(error.code.because(message)));
        }
        Ok(resumed)
    }

    async fn begin(&self, codex: &Codex, session: &Session, root: &Path) -> Result<Opened> {
        let (id, git) = (session.id, self.environment.git(root).await);
        let origin = crate::blocking(move || Ok(git.origin())).await?;
        let origin = origin.as_deref().map(lectern_codex::without_credentials);
        self.with(move |hub| hub.converse(id, |conversation| conversation.git_origin = origin))
            .await?;
        Ok(codex.start_thread(&self.thread_options(id).await?).await)
    }

    /// Tells Codex of a rename that it has not had. After a failure, the next resume tries again.
    pub(super) async fn share_title(&self, id: SessionId, codex: &Codex) {
        let shared = async {
            let session = self.with(move |hub| hub.session(id).cloned()).await?;
            let Session { thread: Some(thread), title: Some(title), renamed: true, .. } = session
            else {
                return Ok(());
            };
            if codex.abilities().name {
                codex.name_thread(&thread, &title).await?;
            }
            self.with(move |hub| {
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

    pub async fn start_new_thread(&self, at: BlockRef) -> Result<()> {
        self.with(move |hub| hub.spend_remedy(at)).await?;
        self.replace_lost_thread(at.session).await
    }

    /// Goes on in a new thread, if Codex still cannot find the old one.
    pub async fn replace_lost_thread(&self, session: SessionId) -> Result<()> {
        match self.connect(session).await {
            Err(error) if error.code == Code::ThreadGone => {}
            connected => return connected.map(drop),
        }
        self.with(move |hub| {
            hub.converse(session, |conversation| {
                let transcript = &mut conversation.transcript;
                transcript.notice(None, crate::transcript::Notice::NewThread);
                conversation.notes.synced = Synced::after(transcript.next_id() - 1);
                conversation.notes.had_turn = false;
            })
        })
        .await?;
        self.connect(session).await.map(drop)
    }
}
