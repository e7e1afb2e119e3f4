//! Images that come from Codex. A block gets them once the store has its own copies.

use lectern_codex::event::Image;
use lectern_model::{BlockId, Content, Parent};

use super::{Effect, Transcript};

pub(super) fn keep(parent: Parent, block: BlockId, images: Vec<Image>) -> Vec<Effect> {
    Vec::from_iter((!images.is_empty()).then_some(Effect::KeepImages { parent, block, images }))
}

impl Transcript {
    /// `kept` are the names of the copies, and `lost` says which images have none, and why.
    pub fn attach(&mut self, id: BlockId, mut kept: Vec<String>, mut lost: Vec<String>) {
        self.edit(id, |entry| match &mut entry.block.content {
            Content::User { images, lost_images, .. } => (*images, *lost_images) = (kept, lost),
            Content::Image { name, failure, .. } => (*name, *failure) = (kept.pop(), lost.pop()),
            _ => {}
        });
    }
}
