//! The runs of the user's hooks, and the messages that they block.
//!
//! A hook can run before every tool call, so a turn's runs that come out alike share a block.

use lectern_codex::event::{Hook, HookStatus};
use lectern_model::{BlockId, BlockState, Content, Parent};

use super::{Effect, Transcript};

/// A run is compared with this many of the turn's latest blocks.
const SHARED_BLOCKS: usize = 32;
const BLOCKED: &str = "A hook blocked it.";

#[derive(Debug, Default)]
pub(super) struct TurnHooks {
    pub blocks: Vec<BlockId>,
    /// The last message that they blocked.
    pub blocked: Option<BlockId>,
    /// Several hooks run at once for one message, and one of those has blocked it already.
    has_refused: bool,
}

impl Transcript {
    pub(super) fn hook(&mut self, parent: Parent, hook: Hook) -> Vec<Effect> {
        let screens = parent.is_none() && hook.screens_messages();
        let status = hook.status;
        match status {
            HookStatus::Running => self.start_hook(parent, hook),
            _ => self.end_hook(parent, hook),
        }
        let has_refused = &mut self.lane(parent).hooks.has_refused;
        match status {
            HookStatus::Running if screens => *has_refused = false,
            HookStatus::Blocked | HookStatus::Stopped if screens && !*has_refused => {
                *has_refused = true;
                match self.unechoed.front() {
                    Some(&message) => self.block_message(message),
                    None => return vec![Effect::SteeringBlocked],
                }
            }
            _ => {}
        }
        Vec::new()
    }

    /// Codex took the message, but the model never gets it.
    pub fn block_message(&mut self, id: BlockId) {
        self.set_state(id, BlockState::Running);
        self.unsent(id, BLOCKED.into());
        self.lane(None).hooks.blocked = Some(id);
    }

    /// The message that a hook blocked in the latest turn.
    pub fn blocked_message(&self) -> Option<BlockId> {
        self.lanes.get(&None)?.hooks.blocked
    }

    /// History has no runs, only what those that kept a turn going told the agent.
    pub(super) fn hook_prompt(&mut self, parent: Parent, text: String) {
        if self.lane(parent).hooks.blocks.is_empty() {
            let (event, status) = ("Stop".to_owned(), HookStatus::Blocked);
            let hook = Hook { event, label: None, source: None, status, output: Some(text) };
            self.push(parent, BlockState::Done, Content::Hook { hook, runs: 1 });
        }
    }

    /// Nothing says that a run ends, once its turn has.
    pub(super) fn settle_hooks(&mut self, parent: Parent) {
        for id in self.lane(parent).hooks.blocks.clone() {
            self.settle(id);
        }
    }

    fn start_hook(&mut self, parent: Parent, hook: Hook) {
        if self.turn(parent).is_some() {
            let known = self.blocks_of(parent, &hook).pop().map(|(id, _)| id);
            let id = known.unwrap_or_else(|| self.add_hook(parent, hook));
            self.set_state(id, BlockState::Running);
        }
    }

    fn end_hook(&mut self, parent: Parent, ended: Hook) {
        let known = self.blocks_of(parent, &ended);
        let alike = known.iter().find(|(_, it)| *it == ended || it.status == HookStatus::Running);
        let id = alike.map_or_else(|| self.add_hook(parent, ended.clone()), |(id, _)| *id);
        self.edit(id, |entry| {
            if let Content::Hook { hook, runs } = &mut entry.block.content {
                (*hook, *runs) = (ended, *runs + 1);
            }
        });
        known.iter().for_each(|(id, _)| self.set_state(*id, BlockState::Done));
    }

    fn add_hook(&mut self, parent: Parent, hook: Hook) -> BlockId {
        let id = self.push(parent, BlockState::Done, Content::Hook { hook, runs: 0 });
        let blocks = &mut self.lane(parent).hooks.blocks;
        blocks.push(id);
        if blocks.len() > SHARED_BLOCKS {
            let oldest = blocks.remove(0);
            self.settle(oldest);
        }
        id
    }

    /// This turn's blocks for the same hook, however their runs came out.
    fn blocks_of(&self, parent: Parent, run: &Hook) -> Vec<(BlockId, Hook)> {
        let ids = self.lanes.get(&parent).into_iter().flat_map(|lane| &lane.hooks.blocks);
        let shown = ids.filter_map(|&id| match &self.entry(id)?.block.content {
            Content::Hook { hook, .. } => Some((id, hook)),
            _ => None,
        });
        let name = (&run.event, &run.label, &run.source);
        let same = shown.filter(|(_, hook)| (&hook.event, &hook.label, &hook.source) == name);
        same.map(|(id, hook)| (id, hook.clone())).collect()
    }
}
