//! The user's messages, and the start and end of turns. An end settles whatever Codex left open.

use lectern_codex::as_typed;
use lectern_codex::event::Outcome;
use lectern_model::{BlockId, BlockState, Content, Notice, Outgoing, Parent};

use super::steps::Steps;
use super::{Effect, NOTE, Transcript};

impl Transcript {
    /// Adds the user's message, which shows as being sent until [`Self::sent`] or [`Self::unsent`].
    pub fn say(&mut self, message: Outgoing) -> BlockId {
        let (images, expanded) = (message.images.clone(), message.typed.is_some());
        let content = Content::User { failure: None, images, expanded, lost_images: Vec::new() };
        let id = self.push(None, BlockState::Running, content);
        self.append(id, message.as_typed());
        self.edit(id, |entry| {
            entry.extras.details.extend(expanded.then(|| message.text.clone()));
            entry.extras.message = Some(message);
        });
        self.resend(id);
        id
    }

    pub fn resend(&mut self, id: BlockId) {
        self.set_delivery(id, BlockState::Running, None);
        let now = self.now;
        self.edit(id, |entry| entry.block.time = now);
        self.unechoed.push_back(id);
        self.lane(None).hooks.blocked.take_if(|blocked| *blocked == id);
        self.bookmark.asked = false;
    }

    /// Until its echo, a hook can block a message that Codex has taken, so it is kept for a retry.
    pub fn sent(&mut self, id: BlockId) {
        if self.blocked_message() == Some(id) {
            return;
        }
        self.set_delivery(id, BlockState::Done, None);
        if !self.unechoed.contains(&id) {
            // Its summary would not do for sending it again.
            self.edit(id, |entry| drop(entry.extras.message.take_if(|it| !it.is_summed_up)));
        }
    }

    pub fn unsent(&mut self, id: BlockId, reason: String) {
        self.unechoed.retain(|&other| other != id);
        if self.state(id) == Some(BlockState::Running) {
            self.set_delivery(id, BlockState::Failed, Some(reason));
        }
    }

    fn set_delivery(&mut self, id: BlockId, state: BlockState, reason: Option<String>) {
        self.edit(id, |entry| {
            entry.block.state = state;
            if let Content::User { failure, .. } = &mut entry.block.content {
                *failure = reason;
            }
        });
    }

    /// Codex repeats our own messages. Any other comes from elsewhere, and gets a block.
    pub(super) fn echo(&mut self, parent: Parent, text: &str) -> Option<BlockId> {
        self.cut_prose(parent);
        if parent.is_none()
            && let Some(ours) = self.unechoed.pop_front()
        {
            self.sent(ours);
            return None;
        }
        let above = parent.and_then(|id| self.entry(id)).map(|entry| &entry.block.content);
        if matches!(above, Some(Content::Agent { prompt: Some(prompt), .. }) if prompt == text) {
            return None;
        }
        let typed = as_typed(text.split(NOTE).next().unwrap_or(text));
        let (expanded, (images, lost_images)) = (typed != text, Default::default());
        let content = Content::User { failure: None, images, expanded, lost_images };
        let id = self.push(parent, BlockState::Done, content);
        self.append(id, &typed);
        self.edit(id, |entry| entry.extras.details.extend(expanded.then(|| text.to_owned())));
        Some(id)
    }

    /// Codex's id for the turn that a thread is running.
    pub fn turn(&self, parent: Parent) -> Option<&str> {
        self.lanes.get(&parent)?.turn.as_deref()
    }

    pub(super) fn start_turn(&mut self, parent: Parent, turn: String) -> Vec<Effect> {
        let first_block = self.bookmark.last_id.next();
        let mut started_at = self.now;
        if let (None, Some(&message)) = (parent, self.unechoed.front()) {
            started_at = self.entry(message).and_then(|entry| entry.block.time).or(started_at);
            self.edit(message, |entry| entry.block.turn = Some(turn.clone()));
        }
        let lane = self.lane(parent);
        if lane.turn.replace(turn).is_some() {
            return Vec::new();
        }
        lane.finished.clear();
        lane.dropped.clear();
        lane.hooks = Default::default();
        (lane.steps, lane.has_reviewed) = (Steps::starting_at(started_at), false);
        (lane.first_block, lane.plan, lane.problem) = (first_block, None, None);
        match parent {
            Some(agent) => self.set_state(agent, BlockState::Running),
            None => {
                self.withdraw_remedies();
                return vec![Effect::TurnStarted];
            }
        }
        Vec::new()
    }

    pub(super) fn end_turn(&mut self, parent: Parent, outcome: Outcome) -> Vec<Effect> {
        // A request that survives a completed turn was not blocking it.
        let completed = outcome == Outcome::Completed;
        let mut effects = if completed { Vec::new() } else { self.void_requests(parent) };
        let commands = self.close_items(parent, outcome == Outcome::Interrupted);
        self.settle_hooks(parent);
        let state = match &outcome {
            Outcome::Completed => {
                self.recover(parent);
                BlockState::Done
            }
            Outcome::Interrupted => {
                if let Some(retrying) = self.lane(parent).problem {
                    self.settle(retrying);
                }
                self.notice(parent, Notice::Interrupted);
                BlockState::Interrupted
            }
            Outcome::Failed(problem) => {
                self.problem(parent, problem.clone(), false);
                BlockState::Failed
            }
        };
        if parent.is_none() {
            self.end_steps();
        }
        let lane = self.lane(parent);
        (lane.turn, lane.plan, lane.problem) = (None, None, None);
        match parent {
            Some(agent) => {
                self.set_state(agent, state);
                if outcome == Outcome::Interrupted && !commands.is_empty() {
                    effects.push(Effect::AgentStopped { agent, commands });
                }
            }
            None => {
                // A turn of Codex's own can end before the message that was to join it has gone.
                for id in std::mem::take(&mut self.unechoed) {
                    let message = self.entry(id).and_then(|entry| entry.extras.message.as_ref());
                    if message.is_some_and(|message| message.task.is_none()) {
                        self.settle(id);
                    }
                }
                effects.push(Effect::TurnEnded { outcome, commands });
            }
        }
        effects
    }

    /// Settles a turn's open items, and names its commands. Those stay open, as they can outlive it.
    fn close_items(&mut self, parent: Parent, interrupted: bool) -> Vec<String> {
        let first_block = self.lane(parent).first_block;
        let mut commands = Vec::new();
        for (id, item) in std::mem::take(&mut self.lane(parent).open) {
            let block = item.block;
            if !self.is_command(block) {
                self.settle(block);
                self.lane(parent).finished.insert(id);
                continue;
            }
            if block >= first_block {
                if interrupted || self.state(block) == Some(BlockState::Waiting) {
                    self.settle(block);
                }
                commands.push(id.clone());
            }
            self.lane(parent).open.insert(id, item);
        }
        commands.sort();
        commands
    }

    /// Codex is gone, so nothing that was going will ever end.
    pub fn abandon(&mut self) {
        for id in self.bookmark().unsettled.into_iter().map(|(_, id)| id) {
            if !self.entry(id).is_some_and(|it| super::leftovers::is_run_by_lectern(&it.block)) {
                self.settle(id);
            }
        }
        self.lanes.clear();
        self.requests.clear();
        self.unechoed.clear();
    }

    /// A retry or a steer ends the message that was streaming, without a word from Codex.
    pub(super) fn cut_prose(&mut self, parent: Parent) {
        let open: Vec<BlockId> = self.lane(parent).open.values().map(|item| item.block).collect();
        for id in open {
            if self.entry(id).is_some_and(|entry| entry.block.content.is_markdown()) {
                self.settle(id);
            }
        }
    }

    pub(super) fn settle(&mut self, id: BlockId) {
        match self.entry(id).map(|entry| (entry.block.state, &entry.block.content)) {
            Some((BlockState::Running, Content::User { .. })) => {
                self.unsent(id, "Codex never confirmed this message.".into());
            }
            Some((BlockState::Running | BlockState::Waiting, _)) => {
                self.set_state(id, BlockState::Interrupted);
            }
            _ => {}
        }
    }
}
