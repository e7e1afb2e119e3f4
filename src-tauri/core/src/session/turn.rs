//! A turn as the session sees it, from the user's Enter to its end.

use lectern_codex::event::{Event, Item, Outcome, ThreadFacts};
use lectern_codex::request::Answer;

use super::{Activity, Conversation, Queue, SessionId};
use crate::error::Result;
use crate::hub::{Hub, now};
use crate::transcript::{BlockId, BlockRef, Effect, Notice, Parent};

#[derive(Debug)]
pub struct Turn {
    pub started_at: f64,
    pub phase: Phase,
    /// The user block that began it.
    pub message: Option<BlockId>,
    /// The permission profile that was chosen when it began.
    pub profile: Option<String>,
    pub stopping: bool,
    /// Dropped with the turn, which tells its flows that they are no longer wanted.
    pub alive: tokio::sync::watch::Sender<()>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Codex has not been asked yet.
    Preparing,
    Asked,
    Started,
}

impl Turn {
    pub fn new(phase: Phase, message: Option<BlockId>) -> Self {
        let alive = tokio::sync::watch::Sender::new(());
        Self { started_at: now(), phase, message, profile: None, stopping: false, alive }
    }
}

/// How a turn ended, for the session's state and its queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Completed,
    Stopped,
    Failed,
}

impl Hub {
    /// Feeds an event to a session's reducer, and carries out its effects.
    pub fn reduce(&mut self, id: SessionId, parent: Parent, mut event: Event) -> Result<()> {
        if let Event::ThreadStarted(ThreadFacts { git_origin: origin @ None, .. }) = &mut event {
            origin.clone_from(&self.conversation(id)?.git_origin);
        }
        if let Event::Item { item: Item::FileChange { changes, .. }, completed: true, .. } = &event
        {
            self.note_touched(id, changes)?;
        }
        if parent.is_none() {
            self.take_steered(id, &event)?;
        }
        let effects =
            self.converse(id, |conversation| conversation.transcript.apply(parent, event))?;
        effects.into_iter().try_for_each(|effect| self.carry_out(id, effect))
    }

    pub(crate) fn carry_out(&mut self, id: SessionId, effect: Effect) -> Result<()> {
        let workspace = self.session(id)?.workspace;
        match effect {
            Effect::TurnStarted => self.turn_started(id),
            Effect::TurnEnded { outcome, commands } => {
                let Conversation { turn, transcript, .. } = self.conversation(id)?;
                let stopped = turn.as_ref().is_some_and(|turn| turn.stopping);
                let blocked = transcript.blocked_message().is_some();
                if !stopped && outcome == Outcome::Interrupted {
                    self.pause_goal(id)?;
                }
                if stopped || outcome == Outcome::Interrupted {
                    self.end_commands(id, None, commands)?;
                }
                self.backend(workspace).proved_healthy();
                let ending = match outcome {
                    Outcome::Failed(_) => Ending::Failed,
                    Outcome::Completed if blocked => Ending::Failed,
                    Outcome::Completed if !stopped => Ending::Completed,
                    _ => Ending::Stopped,
                };
                self.end_turn(id, ending)
            }
            Effect::AgentStopped { agent, commands } => {
                self.end_commands(id, Some(agent), commands)
            }
            Effect::Usage(usage) => self.edit_session(id, |session| session.usage = Some(usage)),
            Effect::Settings(setup) => self.edit_session(id, |session| session.setup = Some(setup)),
            Effect::Diff(diff) => {
                self.converse(id, |conversation| conversation.unsaved_diff = Some(diff))
            }
            Effect::Goal(goal) => self.edit_session(id, |session| session.goal = goal),
            Effect::SteeringBlocked => self.steering_blocked(id),
            Effect::KeepImages { parent, block, images } => {
                let at = BlockRef { session: id, parent, id: block };
                self.app.spawn(|app| app.keep_images(at, images));
                Ok(())
            }
            Effect::Adopt { thread, block } => self.adopt(workspace, thread, id, Some(block)),
            Effect::Void(request) => {
                let process = self.backend(workspace).process.as_ref();
                if let Some(Err(error)) =
                    process.map(|codex| codex.answer(&request, &Answer::Decline))
                {
                    tracing::debug!(%error, "Codex had already dropped a void request");
                }
                Ok(())
            }
        }
    }

    fn turn_started(&mut self, id: SessionId) -> Result<()> {
        let stopping = self.converse(id, |conversation| {
            conversation.notes.had_turn = true;
            // Codex starts turns of its own, as when a sub-agent reports back.
            let turn = conversation.turn.get_or_insert_with(|| Turn::new(Phase::Started, None));
            turn.phase = Phase::Started;
            turn.stopping
        })?;
        self.changes_begin(id)?;
        self.continue_goal(id)?;
        if stopping { self.interrupt(id) } else { self.steer_waiting(id) }
    }

    /// Every turn ends here, however it ends.
    pub fn end_turn(&mut self, id: SessionId, ending: Ending) -> Result<()> {
        let turn = self.converse(id, |conversation| {
            conversation.notes.failed = ending == Ending::Failed;
            conversation.turn.take()
        })?;
        self.changes_end(id)?;
        let unread = !self.viewer.is_watching(id);
        self.edit_session(id, |session| {
            session.updated_at = now();
            session.worked_ms = turn.map(|turn| now() - turn.started_at).or(session.worked_ms);
            session.unread |= unread && ending != Ending::Stopped;
        })?;
        self.edit_queue(id, Queue::stop_steering)?;
        match ending {
            Ending::Completed => self.advance_queue(id)?,
            _ => self.edit_queue(id, Queue::pause)?,
        }
        // One that still waits has said so already.
        if ending != Ending::Stopped && self.session(id)?.activity != Activity::Waiting {
            self.notify(id)?;
        }
        self.save();
        Ok(())
    }

    /// Marks as interrupted the turns that were running when Lectern last ended.
    pub fn settle_cut_turns(&mut self) -> Result<()> {
        self.sessions.values_mut().for_each(|session| session.setting_up = false);
        let busy = self
            .sessions
            .values()
            .filter(|s| matches!(s.activity, Activity::Running | Activity::Waiting));
        let cut: Vec<_> = busy.map(|session| (session.id, session.turn_started_at)).collect();
        for (id, started_at) in cut {
            self.converse(id, |conversation| {
                if started_at.is_some() {
                    conversation.transcript.notice(None, Notice::Interrupted);
                }
            })?;
            self.resume_changes(id)?;
        }
        Ok(())
    }
}
