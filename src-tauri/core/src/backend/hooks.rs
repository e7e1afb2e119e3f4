//! Codex skips a hook that the user has not trusted, and says nothing. So we do.

use lectern_codex::event::Event;

use crate::hub::Hub;
use crate::session::SessionId;
use crate::workspace::WorkspaceId;

impl Hub {
    /// For a session's own thread, once it is loaded.
    pub(super) fn name_untrusted_hooks(
        &mut self,
        id: WorkspaceId,
        session: SessionId,
        thread: String,
    ) {
        let Some(codex) = self.backend(id).process.clone() else { return };
        self.app.spawn(|app| async move {
            let hooks = codex.untrusted_hooks(&thread).await.unwrap_or_else(|error| {
                tracing::warn!(%error, "could not list a thread's hooks");
                Vec::new()
            });
            if hooks.is_empty() {
                return Ok(());
            }
            let warning = Event::Warning(format!(
                "These hooks do not run until you trust them with /hooks in Codex's terminal UI:\n{}",
                hooks.join("\n")
            ));
            app.with(move |hub| match hub.backend(id).serves(session) {
                true => hub.reduce(session, None, warning),
                false => Ok(()),
            })
            .await
        });
    }
}
