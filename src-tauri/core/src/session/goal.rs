//! A thread's goal. While it is active, Codex follows each turn with another of its own.

use std::time::Duration;

use lectern_codex::{Codex, GoalStatus};
use tokio::sync::watch;

use super::sending::is_alive;
use super::thread::Opened;
use super::turn::{Ending, Phase, Turn};
use super::{Session, SessionId};
use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;

/// How long a session counts as running while Codex has yet to start a resumed goal's turn.
const START_PATIENCE: Duration = Duration::from_secs(5);

impl Session {
    pub(crate) fn pursues_goal(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.status == GoalStatus::Active)
    }
}

impl Lectern {
    /// The turn that follows is opened here, so that its snapshot comes before Codex can write.
    pub async fn resume_goal(&self, session: SessionId) -> Result<()> {
        let turn = self.with(move |hub| hub.await_goal_turn(session)).await?;
        let resumed = self.activate_goal(session, &turn).await;
        let patience = if resumed.is_ok() { START_PATIENCE } else { Duration::ZERO };
        self.spawn(|app| async move {
            tokio::time::sleep(patience).await;
            app.with(move |hub| {
                let current = hub.conversation(session)?.turn.as_ref();
                let is_waiting =
                    is_alive(&turn) && current.is_some_and(|turn| turn.phase == Phase::Preparing);
                if is_waiting { hub.end_turn(session, Ending::Stopped) } else { Ok(()) }
            })
            .await
        });
        resumed
    }

    /// A turn that is running goes on to its end.
    pub async fn clear_goal(&self, session: SessionId) -> Result<()> {
        let own = self.with(move |hub| hub.session(session).cloned()).await?;
        if let Some(thread) = &own.thread {
            self.codex(own.workspace).await?.clear_goal(thread).await?;
        }
        self.with(move |hub| hub.edit_session(session, |it| it.goal = None)).await
    }

    /// Codex tells only of the goals of the threads that it has loaded.
    pub(crate) async fn read_goal(&self, id: SessionId, codex: &Codex, thread: &str) -> Result<()> {
        let goal = codex.goal(thread).await?;
        self.with(move |hub| hub.edit_session(id, |session| session.goal = goal)).await
    }

    /// Resumes a session's thread, without the turn that an active goal would start at once.
    pub(super) async fn load_thread(
        &self,
        id: SessionId,
        codex: &Codex,
        thread: &str,
    ) -> Result<Opened> {
        let options = self.thread_options(id).await?;
        let is_active = self.with(move |hub| {
            let is_active = hub.session(id)?.pursues_goal();
            hub.converse(id, |it| it.goal_waits |= is_active && it.turn.is_some())?;
            Ok(is_active)
        });
        Ok(match is_active.await? {
            true => codex.resume_thread_paused(thread, &options).await,
            false => codex.resume_thread(thread, &options).await,
        })
    }

    async fn activate_goal(&self, id: SessionId, turn: &watch::Receiver<()>) -> Result<()> {
        let (codex, thread, choices) = self.connect_for_turn(id, false).await?;
        self.before_turn(id, None).await?;
        if !is_alive(turn) {
            return Ok(());
        }
        self.with(move |hub| hub.converse(id, |it| it.goal_waits = false)).await?;
        codex.resume_goal(&thread, &choices).await?;
        // A Stop meanwhile found no active goal to pause.
        if !is_alive(turn) {
            self.clone().pause(id, codex, thread).await?;
        }
        Ok(())
    }

    async fn pause(self, id: SessionId, codex: Codex, thread: String) -> Result<()> {
        codex.pause_goal(&thread).await.map_err(|error| {
            Code::Backend.because(format!("The goal could not be paused. {error}"))
        })?;
        // The stopped turn can have ended by itself, and the goal begun the next.
        self.with(move |hub| {
            let turn = hub.conversation(id)?.turn.as_ref();
            let is_goals =
                turn.is_some_and(|it| it.message.is_none() && it.phase == Phase::Started);
            if is_goals { hub.stop_turn(id) } else { Ok(()) }
        })
        .await
    }
}

impl Hub {
    fn await_goal_turn(&mut self, id: SessionId) -> Result<watch::Receiver<()>> {
        if self.session(id)?.goal.is_none() {
            return Err(Code::BadRequest.because("This session has no goal. Send a message."));
        }
        if self.conversation(id)?.turn.is_some() {
            return Err(Code::BadRequest.because("Wait for the running turn to end, or stop it."));
        }
        let turn = Turn::new(Phase::Preparing, None);
        let alive = turn.alive.subscribe();
        self.converse(id, |conversation| conversation.turn = Some(turn))?;
        Ok(alive)
    }

    /// A turn has started, so a goal that waited for one is active again.
    pub(super) fn continue_goal(&mut self, id: SessionId) -> Result<()> {
        let waited = self.converse(id, |it| std::mem::take(&mut it.goal_waits))?;
        let Some((codex, thread)) = self.loaded_thread(id)?.filter(|_| waited) else {
            return Ok(());
        };
        // From here on Stop has a goal to pause, though Codex has yet to say so.
        self.edit_session(id, |session| {
            session.goal.iter_mut().for_each(|goal| goal.status = GoalStatus::Active);
        })?;
        self.app.spawn(|_| async move { Ok(codex.restore_goal(&thread).await?) });
        Ok(())
    }

    /// Keeps an active goal from starting another turn, now or when its thread is next loaded.
    pub(super) fn pause_goal(&mut self, id: SessionId) -> Result<()> {
        self.converse(id, |conversation| conversation.goal_waits = false)?;
        let is_active = self.session(id)?.pursues_goal();
        if let Some((codex, thread)) = self.loaded_thread(id)?.filter(|_| is_active) {
            self.app.spawn(|app| app.pause(id, codex, thread));
        }
        Ok(())
    }

    /// A thread that we have not loaded may be at work in another program.
    fn loaded_thread(&mut self, id: SessionId) -> Result<Option<(Codex, String)>> {
        let Session { workspace, thread, .. } = self.session(id)?.clone();
        let backend = self.backend(workspace);
        Ok(backend.process.clone().filter(|_| backend.serves(id)).zip(thread))
    }
}
