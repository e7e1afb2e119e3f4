//! Lets go of threads. A loaded one keeps its MCP servers running, and other programs out.

use std::time::{Duration, Instant};

use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::settings::Settings;

/// How long a tab in the background keeps an idle thread.
const IDLE_LIFE: Duration = Duration::from_secs(5 * 60);
const SWEEP_GAP: Duration = Duration::from_secs(60);

impl Lectern {
    /// Lets go of a session's thread, and copies the command that resumes it in a terminal. Says
    /// whether that works at once. Otherwise Codex keeps the thread for another minute.
    pub async fn copy_resume_command(&self, session: SessionId) -> Result<bool> {
        let (root, thread, workspace) = self
            .with(move |hub| {
                if hub.is_working(session) {
                    return Err(Code::BadRequest.because("Stop what the session is running first."));
                }
                let had_turn = hub.conversation(session)?.notes.had_turn;
                let own = hub.session(session)?;
                let thread = own.thread.clone().filter(|_| had_turn);
                let none = || {
                    Code::BadRequest
                        .because("There is nothing to resume yet. Send a message first.")
                };
                Ok((hub.root(session)?, thread.ok_or_else(none)?, own.workspace))
            })
            .await?;
        let codex = Settings::load(&self.home.settings)?.backend_command;
        let resume = shell_words::join([&codex, "resume", &thread]);
        self.copy_text(format!("cd {} && {resume}", shell_words::quote(&root.to_string_lossy())))
            .await?;
        self.release_thread(session).await?;
        // Only the end of its process frees a thread at once.
        let ending = self.with(move |hub| {
            if hub.is_busy(workspace, None) {
                return Ok(false);
            }
            hub.stop_backend(workspace).map(|()| true)
        });
        ending.await
    }

    /// Does nothing while the session works. Its next message takes the thread again.
    pub(crate) async fn release_thread(&self, id: SessionId) -> Result<()> {
        self.release_thread_if(id, move |hub| !hub.is_working(id)).await
    }

    /// For a turn that needs its thread loaded anew.
    pub(crate) async fn unload_thread(&self, id: SessionId) -> Result<()> {
        let busy = self.with(move |hub| Ok(hub.conversation(id)?.transcript.leftovers().len()));
        if busy.await? > 0 {
            return Err(Code::BadRequest.because(
                "Codex has to load this thread again to change its access. Stop what the session has left running, and retry.",
            ));
        }
        self.release_thread_if(id, |_| true).await
    }

    async fn release_thread_if(
        &self,
        id: SessionId,
        is_idle: impl FnOnce(&Hub) -> bool + Send + 'static,
    ) -> Result<()> {
        let (_alone, session) = self.hold_thread(id).await?;
        let released = self.with(move |hub| {
            let is_idle = is_idle(hub);
            let backend = hub.backend(session.workspace);
            let threads = if is_idle { backend.release(id) } else { Vec::new() };
            let codex = backend.process.clone().filter(|codex| codex.abilities().unsubscribe);
            // The next save drops its conversation.
            hub.unsaved.session(id);
            Ok(codex.map(|codex| (codex, threads)))
        });
        let Some((codex, threads)) = released.await? else { return Ok(()) };
        for thread in threads {
            if let Err(error) = codex.unsubscribe(&thread).await {
                tracing::info!(%error, "Codex had already dropped a thread");
            }
        }
        Ok(())
    }
}

impl Hub {
    /// Whether it has a turn, or anything that has outlived one.
    pub fn is_working(&self, id: SessionId) -> bool {
        self.conversations.get(&id).is_some_and(|c| c.turn.is_some() || c.transcript.is_busy())
    }

    /// Releases the idle threads of sessions that have no tab, or have long been out of sight.
    pub fn release_idle_threads(&mut self) {
        let mut loaded: Vec<_> = self.backends.values().flat_map(|it| it.sessions()).collect();
        loaded.retain(|&id| self.layout.active != Some(id));
        let mut was_idle = std::mem::take(&mut self.threads.idle_since);
        for &id in &loaded {
            // Between two turns of a goal, a thread only looks idle.
            if self.is_working(id) || self.session(id).is_ok_and(|it| it.pursues_goal()) {
                continue;
            }
            let since = was_idle.remove(&id).unwrap_or_else(Instant::now);
            if self.layout.tabs.contains(&id) && since.elapsed() < IDLE_LIFE {
                self.threads.idle_since.insert(id, since);
                continue;
            }
            self.app.spawn(|app| async move {
                match app.release_thread(id).await {
                    // It was deleted meanwhile.
                    Err(error) if error.code == Code::NotFound => Ok(()),
                    released => released,
                }
            });
        }
        if !loaded.is_empty() && !std::mem::replace(&mut self.threads.is_sweep_due, true) {
            self.app.spawn(|app| async move {
                tokio::time::sleep(SWEEP_GAP).await;
                app.with(|hub| {
                    hub.threads.is_sweep_due = false;
                    hub.release_idle_threads();
                    Ok(())
                })
                .await
            });
        }
    }
}
