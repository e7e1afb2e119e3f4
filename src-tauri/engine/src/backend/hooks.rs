//! Codex skips a hook that the user has not trusted, and says nothing. So we do.

use lectern_codex::event::Event;
use lectern_model::{SessionId, WorkspaceId};

use super::get;
use crate::hub::{Hub, HubEvent};

/// For a session's own thread, once it is loaded.
pub(super) fn name_untrusted_hooks(
    hub: &mut Hub,
    id: WorkspaceId,
    session: SessionId,
    thread: String,
) {
    let Some(codex) = get(hub, id).process.clone() else { return };
    hub.engine().spawn(|engine| async move {
        let hooks = codex.untrusted_hooks(&thread).await.unwrap_or_else(|error| {
            tracing::warn!(%error, "could not list a thread's hooks");
            Vec::new()
        });
        if hooks.is_empty() {
            return Ok(());
        }
        let warning = Event::Warning(format!(
            "These hooks do not run until you trust them in Codex set-up, under Hooks:\n{}",
            hooks.join("\n")
        ));
        // Even if the thread has been let go meanwhile, as it is until some window shows it.
        engine
            .with(move |hub| match hub.session(session).is_ok() {
                true => hub.emit(&HubEvent::Codex { session, parent: None, event: warning }),
                false => Ok(()),
            })
            .await
    });
}
