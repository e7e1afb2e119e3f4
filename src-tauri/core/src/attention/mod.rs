//! What the user should know of while looking elsewhere: sessions that call for them, and work
//! that still runs.

mod cancelling;
mod leftovers;
mod notifications;
mod quitting;

use std::collections::HashMap;

pub(crate) use cancelling::Cancel;
pub use cancelling::Cancellable;
pub use leftovers::{Leftover, LeftoverKind};
pub use notifications::Notification;
use tokio::sync::watch;

use crate::Lectern;
use crate::contract::Update;
use crate::error::Result;
use crate::session::SessionId;

/// None of it is stored, since none of it outlives Lectern.
#[derive(Default)]
pub(crate) struct Attention {
    /// Of every session, in the order that they began. A stop watches for its own to go.
    leftovers: watch::Sender<Vec<Leftover>>,
    /// The user has been asked whether to quit, and has not answered.
    asking_to_quit: bool,
    /// Dropping a sender calls its work off.
    cancellable: HashMap<Cancellable, watch::Sender<()>>,
}

impl Attention {
    pub fn update(&self) -> Update {
        let leftovers = self.leftovers.borrow().clone();
        Update::Attention { leftovers, asking_to_quit: self.asking_to_quit }
    }
}

impl Lectern {
    /// Marks a session as read, and its failure as seen.
    pub async fn dismiss_session(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| {
            hub.converse(session, |conversation| conversation.notes.failed = false)?;
            hub.edit_session(session, |session| session.unread = false)
        })
        .await
    }
}
