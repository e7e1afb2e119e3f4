//! Tells a turn's steps from its answer, and sums them up when it ends.

use std::collections::BTreeSet;

use lectern_codex::event::{Command, ExploreVerb, MessagePhase};
use lectern_model::{BlockId, BlockState, Content, Fold, Notice, TurnStatus};

use super::Transcript;

/// A turn of more steps than this folds.
const UNFOLDED_STEPS: u32 = 5;
const ACTION_CHARS: usize = 200;

/// The steps of the latest turn of the session's own thread.
#[derive(Debug, Default)]
pub(super) struct Steps {
    started_at: Option<f64>,
    first: Option<BlockId>,
    /// So far. Its `kept` has every block of the turn that is no step.
    fold: Fold,
    patched: BTreeSet<String>,
    /// The latest message, if it has no phase. It is the answer unless another follows.
    unphased: Option<BlockId>,
    /// The item and the phase of a message that has no text yet, and so no block.
    pub announced: Option<(String, Option<MessagePhase>)>,
}

impl Steps {
    pub fn starting_at(started_at: Option<f64>) -> Self {
        Self { started_at, ..Self::default() }
    }

    /// The blocks that the end of the turn changes.
    pub fn needs(&self) -> impl Iterator<Item = BlockId> {
        self.first.into_iter().chain(self.unphased)
    }
}

impl Transcript {
    /// The first step of the latest turn, if that has folded.
    pub fn last_fold(&self) -> Option<BlockId> {
        let first = self.lanes.get(&None)?.steps.first?;
        self.entry(first)?.block.fold.as_ref().map(|_| first)
    }

    /// What the turn is at, supposing that one runs.
    pub fn status(&self) -> TurnStatus {
        let lane = self.lanes.get(&None).filter(|lane| lane.turn.is_some());
        let plan = lane.and_then(|lane| match &self.entry(lane.plan?)?.block.content {
            Content::Plan { plan } => plan.clone(),
            _ => None,
        });
        let running = lane.and_then(|lane| {
            let blocks = self.entries.range(lane.first_block..).rev().map(|(_, it)| &it.block);
            blocks.filter(|it| it.state == BlockState::Running).find_map(|it| it.content.action())
        });
        let action = match running {
            _ if !self.requests.is_empty() => "Waiting for you".into(),
            Some(action) => action.chars().take(ACTION_CHARS).collect(),
            None if lane.is_some() => "Thinking".into(),
            None => "Waiting for Codex".into(),
        };
        TurnStatus { plan, action }
    }

    /// Takes in a new block of the running turn.
    pub(super) fn add_to_turn(&mut self, id: BlockId) {
        let Some(content) = self.entry(id).map(|entry| &entry.block.content) else { return };
        let (is_step, is_message) = (is_step(content), *content == Content::Assistant);
        // A hook also runs after the answer.
        let is_work = is_message || (is_step && !matches!(content, Content::Hook { .. }));
        if let Some(remark) = self.steps().unphased.filter(|_| is_work) {
            self.mark_step(remark);
        }
        self.steps().fold.kept.push(id);
        if is_message {
            self.steps().unphased = Some(id);
        } else if is_step {
            self.mark_step(id);
        }
    }

    pub(super) fn set_phase(&mut self, message: BlockId, phase: MessagePhase) {
        self.steps().unphased.take_if(|unphased| *unphased == message);
        match phase {
            MessagePhase::Commentary => self.mark_step(message),
            MessagePhase::FinalAnswer => self.mark_answer(message),
        }
    }

    /// Counts what a step came to, once its item has completed.
    pub(super) fn count_outcome(&mut self, id: BlockId) {
        let (Some(entry), Some(lane)) = (self.entries.get(&id), self.lanes.get_mut(&None)) else {
            return;
        };
        let (block, steps) = (&entry.block, &mut lane.steps);
        match (block.state, &block.content) {
            _ if block.step_of.is_none() || block.step_of != steps.first => {}
            (_, Content::Command { command, lines: 0, .. }) if found_nothing(command) => {}
            (BlockState::Failed, _) => steps.fold.failures += 1,
            (BlockState::Done, Content::Changes { files }) => {
                steps.patched.extend(files.iter().map(|file| file.path.clone()));
            }
            _ => {}
        }
    }

    pub(super) fn end_steps(&mut self) {
        if let Some(answer) = self.steps().unphased.take() {
            self.mark_answer(answer);
        }
        let now = self.now;
        let steps = self.steps();
        let Some(first) = steps.first.filter(|_| steps.fold.steps > UNFOLDED_STEPS) else { return };
        let mut fold = std::mem::take(&mut steps.fold);
        fold.files = steps.patched.len() as u32;
        fold.worked_ms = now.zip(steps.started_at).map(|(end, start)| (end - start).max(0.0));
        // What runs on, or waits for an answer, has to stay in view.
        let own = self.entries.values().map(|entry| &entry.block).filter(|it| it.parent.is_none());
        let going = own.filter(|it| matches!(it.state, BlockState::Running | BlockState::Waiting));
        let kept: BTreeSet<_> = going.map(|block| block.id).chain(fold.kept).collect();
        fold.kept = kept.range(first..=fold.last).copied().collect();
        self.edit(first, |entry| entry.block.fold = Some(Box::new(fold)));
    }

    /// The block that closes a turn also knows of the files that its commands changed.
    pub(super) fn count_files(&mut self, closing: BlockId, files: u32) {
        if let Some(first) = self.last_fold().filter(|&first| first < closing) {
            self.edit(first, |it| it.block.fold.iter_mut().for_each(|fold| fold.files = files));
        }
    }

    pub(super) fn steps(&mut self) -> &mut Steps {
        &mut self.lane(None).steps
    }

    fn mark_step(&mut self, id: BlockId) {
        let Some(content) = self.entry(id).map(|entry| &entry.block.content) else { return };
        let is_command = matches!(content, Content::Command { .. });
        // A request is part of the step that it is about.
        let counts = !matches!(content, Content::Approval { .. });
        let Steps { first, fold, .. } = self.steps();
        let Some(at) = fold.kept.iter().rposition(|&kept| kept == id) else { return };
        let first = *first.get_or_insert(id);
        if id < first {
            return;
        }
        fold.kept.remove(at);
        fold.last = fold.last.max(id);
        fold.steps += u32::from(counts);
        fold.commands += u32::from(is_command);
        self.edit(id, |entry| entry.block.step_of = Some(first));
    }

    fn mark_answer(&mut self, id: BlockId) {
        if self.entry(id).is_some_and(|entry| entry.block.step_of.is_some()) {
            let fold = &mut self.steps().fold;
            fold.kept.push(id);
            fold.steps = fold.steps.saturating_sub(1);
            self.edit(id, |entry| entry.block.step_of = None);
        }
    }
}

/// That is how a search exits which has no output, and it has not failed.
fn found_nothing(command: &Command) -> bool {
    command.exit_code == Some(1) && command.explores.iter().any(|it| it.verb == ExploreVerb::Search)
}

/// Whether it is work on the way, as opposed to a result or something that the user has to know.
#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind has to be asked")]
fn is_step(content: &Content) -> bool {
    match content {
        Content::Command { by_user, check, .. } => !by_user && !check,
        Content::Reasoning { .. }
        | Content::Changes { .. }
        | Content::WebSearch { .. }
        | Content::Mcp { .. }
        | Content::Approval { .. }
        | Content::Hook { .. }
        | Content::AutoReview { .. }
        | Content::Agent { .. } => true,
        Content::Plan { plan } => plan.is_some(),
        Content::Notice { notice } => {
            matches!(notice, Notice::Compaction | Notice::ImageViewed { .. })
        }
        Content::User { .. }
        | Content::Assistant
        | Content::Finding { .. }
        | Content::TurnChanges { .. }
        | Content::Undo { .. }
        | Content::Image { .. }
        | Content::Error { .. }
        | Content::Debug { .. }
        | Content::Unknown { .. } => false,
    }
}
