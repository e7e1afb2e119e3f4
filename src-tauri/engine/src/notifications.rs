//! Notifications, for the sessions that the user is not looking at.

use lectern_model::{Activity, CheckState, Notification, Result, SessionId, Update};

use crate::hub::{Hub, HubEvent};

/// Says what a session has come to, when it begins to wait or a turn ends by itself.
fn notify(hub: &mut Hub, id: SessionId) -> Result<()> {
    let session = hub.session(id)?;
    let body = match session.activity {
        _ if session.closed || hub.is_watched(id) => return Ok(()),
        // The next message of its queue has gone.
        Activity::Running => return Ok(()),
        Activity::Idle if session.pursues_goal() => return Ok(()),
        Activity::Waiting => "Codex is waiting for you.",
        Activity::Failed => "The turn failed.",
        Activity::Idle => match session.verdict.as_ref().filter(|verdict| !verdict.stale) {
            Some(it) if it.state == CheckState::Passed => "Codex has finished. The check passed.",
            Some(it) if it.has_failed() => "Codex has finished. The check failed.",
            _ => "Codex has finished.",
        },
    };
    let workspace = &hub.workspace(session.workspace)?.name;
    let title = format!("{workspace}: {}", session.title.as_deref().unwrap_or("Untitled"));
    let notification = Notification { session: id, title, body: body.to_owned() };
    hub.tell(Update::Notify { notification });
    Ok(())
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::BeganWaiting(session) | HubEvent::Finished(session) => notify(hub, session),
        _ => Ok(()),
    }
}
