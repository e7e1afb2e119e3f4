//! Gives a session its Codex thread, starting or resuming it on first need.

use lectern_codex::{Codex, Thread};

use super::SessionId;
use crate::Lectern;
use crate::error::Result;
use crate::transcript::BlockRef;

impl Lectern {
    /// Starts a new session's thread ahead of its first message, which reports any failure.
    pub(super) async fn prepare(self, id: SessionId) -> Result<()> {
        if let Err(error) = self.connect(id).await {
            tracing::info!(session = id, %error, "could not start a thread ahead of need");
        }
        Ok(())
    }

    /// The workspace's process, and the session's thread, loaded in it.
    pub(crate) async fn connect(&self, id: SessionId) -> Result<(Codex, String)> {
        let (connecting, workspace) = self
            .with(move |hub| {
                Ok((hub.conversation(id)?.connecting.clone(), hub.session(id)?.workspace))
            })
            .await?;
        let _alone = connecting.lock().await;
        let codex = self.signed_in_codex(workspace).await?;
        let (known, loaded, had_turn) = self
            .with(move |hub| {
                let loaded = hub.backend(workspace).serves(id);
                Ok((hub.session(id)?.thread.clone(), loaded, hub.conversation(id)?.notes.had_turn))
            })
            .await?;
        let opened = match known {
            Some(thread) if loaded => return Ok((codex, thread)),
            Some(thread) if had_turn => {
                codex.resume_thread(&thread, &self.choices(id).await?).await
            }
            _ => {
                self.learn_git_origin(id).await?;
                codex.start_thread().await
            }
        };
        let process = codex.clone();
        let thread = self
            .with(move |hub| {
                let Thread { id: thread, setup } =
                    opened.map_err(|error| hub.diagnose(workspace, error))?;
                hub.edit_session(id, |session| {
                    (session.thread, session.setup) = (Some(thread.clone()), Some(setup))
                })?;
                // A process that has since been replaced must not pass its threads on.
                if hub.backend(workspace).process.as_ref().map(Codex::pid) == Some(process.pid()) {
                    hub.adopt(workspace, thread.clone(), id, None)?;
                }
                Ok(thread)
            })
            .await?;
        Ok((codex, thread))
    }

    async fn learn_git_origin(&self, id: SessionId) -> Result<()> {
        let root = self.with(move |hub| hub.root(id)).await?;
        let origin = crate::blocking(move || Ok(lectern_files::git::origin(&root))).await?;
        let origin = origin.as_deref().map(lectern_codex::without_credentials);
        self.with(move |hub| hub.converse(id, |conversation| conversation.git_origin = origin))
            .await
    }

    pub async fn start_new_thread(&self, at: BlockRef) -> Result<()> {
        self.with(move |hub| {
            hub.spend_remedy(at)?;
            hub.converse(at.session, |conversation| conversation.notes.had_turn = false)
        })
        .await?;
        self.connect(at.session).await.map(drop)
    }
}
