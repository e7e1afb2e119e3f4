//! Desktop notifications, for the sessions that the user is not looking at.

use crate::error::Result;
use crate::hub::Hub;
use crate::session::{Activity, SessionId};
use crate::settings::Settings;

/// It holds no text of the agent's, since a locked screen may show it.
#[derive(Debug, Clone, PartialEq)]
pub struct Notification {
    /// What a click on it shows.
    pub session: SessionId,
    pub title: String,
    pub body: &'static str,
}

impl Hub {
    /// Says what a session has come to, when it begins to wait or a turn ends by itself.
    pub(crate) fn notify(&self, id: SessionId) -> Result<()> {
        let session = self.session(id)?;
        let body = match session.activity {
            _ if session.closed || self.viewer.is_watching(id) => return Ok(()),
            // The next message of its queue has gone.
            Activity::Running => return Ok(()),
            Activity::Idle if session.pursues_goal() => return Ok(()),
            Activity::Waiting => "Codex is waiting for you.",
            Activity::Failed => "The turn failed.",
            Activity::Idle => "Codex has finished.",
        };
        let workspace = &self.workspace(session.workspace)?.name;
        let title = format!("{workspace}: {}", session.title.as_deref().unwrap_or("Untitled"));
        let notification = Notification { session: id, title, body };
        self.app.spawn(|app| async move {
            let path = app.home.settings.clone();
            app.desktop(move |desktop| {
                if Settings::load_for(&path, "notifications")?.notifications {
                    desktop.notify(&notification);
                }
                Ok(())
            })
            .await
        });
        Ok(())
    }
}
