//! The blocks that run on by themselves.

use std::collections::BTreeMap;

use lectern_model::{Block, BlockId, BlockState, Content, Parent};

use super::Transcript;

impl Transcript {
    /// The commands that have outlived their turn or are the user's own, and the sub-agents that are in one.
    pub fn leftovers(&self) -> BTreeMap<BlockId, &Block> {
        let ids = self.lanes.iter().flat_map(|(parent, lane)| {
            let commands = lane.open.values().map(|item| item.block).filter(|&id| {
                (lane.turn.is_none() || id < lane.first_block)
                    && self.is_command(id)
                    && self.state(id) == Some(BlockState::Running)
            });
            commands.chain(parent.filter(|_| lane.turn.is_some()))
        });
        let blocks = self.entries.values().map(|entry| &entry.block);
        let ids = ids.chain(blocks.filter(|block| is_run_by_user(block)).map(|block| block.id));
        ids.filter_map(|id| Some((id, &self.entry(id)?.block))).collect()
    }

    /// Codex's id for the item of a block that has not completed.
    pub fn item_of(&self, parent: Parent, block: BlockId) -> Option<&str> {
        let mut open = self.lanes.get(&parent)?.open.iter();
        open.find(|(_, item)| item.block == block).map(|(id, _)| id.as_str())
    }
}

/// Whether it is a `!command` or a check that still runs, which the end of Codex does not end.
pub(super) fn is_run_by_lectern(block: &Block) -> bool {
    let is_check = matches!(block.content, Content::Command { check: true, .. });
    is_run_by_user(block) || (is_check && block.state == BlockState::Running)
}

fn is_run_by_user(block: &Block) -> bool {
    block.state == BlockState::Running
        && matches!(block.content, Content::Command { by_user: true, .. })
}
