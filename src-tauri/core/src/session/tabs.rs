//! The order of tabs and of the tree.

use super::SessionId;
use crate::Lectern;
use crate::error::{Code, Result};

impl Lectern {
    pub async fn pin_session(&self, session: SessionId, pinned: bool) -> Result<()> {
        self.with(move |hub| hub.edit_session(session, |session| session.pinned = pinned)).await
    }

    /// An index past the end means the end.
    pub async fn move_tab(&self, session: SessionId, index: u32) -> Result<()> {
        self.with(move |hub| {
            let tabs = &mut hub.layout.tabs;
            let from = tabs.iter().position(|&tab| tab == session);
            tabs.remove(from.ok_or_else(|| Code::NotFound.because("That session has no tab."))?);
            tabs.insert(tabs.len().min(index as usize), session);
            hub.layout_changed();
            Ok(())
        })
        .await
    }

    /// Shows the session whose tab was last hidden or closed, if any.
    pub async fn reopen_tab(&self) -> Result<()> {
        self.with(|hub| {
            let last = hub.layout.hidden.last().copied();
            last.map_or(Ok(()), |session| hub.show(Some(session)))
        })
        .await
    }
}
