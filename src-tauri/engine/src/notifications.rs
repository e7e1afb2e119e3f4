//! Notifications, for the sessions that the user is not looking at. A window shows them if there is
//! one. Otherwise the engine tells the desktop itself, of work that was detached.

use std::collections::HashMap;

use lectern_config::Settings;
use lectern_model::{Activity, CheckState, Code, Notification, Result, Session, SessionId, Update};
use tokio::task::JoinHandle;
use zbus::zvariant::Value;

use crate::bus;
use crate::hub::{Engine, Hub, HubEvent};

/// Those that may still be on their way to the desktop.
#[derive(Default)]
struct Showing(Vec<JoinHandle<()>>);

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::BeganWaiting(session) | HubEvent::Finished(session) => {
            tell_activity(hub, session)
        }
        _ => Ok(()),
    }
}

/// Says what a session has come to, when it begins to wait or a turn ends by itself.
fn tell_activity(hub: &mut Hub, id: SessionId) -> Result<()> {
    let session = hub.session(id)?;
    let body = match session.activity {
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
    let others = hub.sessions().filter(|it| it.id != id && !it.closed);
    let others =
        Vec::from_iter(others.filter(|it| it.attempt.is_some() && it.group() == session.group()));
    // A group of attempts calls as one.
    let is_waiting = session.activity == Activity::Waiting;
    let holds_it_back = |other: &&Session| match other.activity {
        _ if hub.is_watched(other.id) => true,
        Activity::Waiting => true,
        Activity::Running => !is_waiting,
        Activity::Idle | Activity::Failed => false,
    };
    if others.iter().any(holds_it_back) {
        return Ok(());
    }
    let is_last = !is_waiting && !others.is_empty();
    notify(hub, id, if is_last { "All attempts have finished." } else { body })
}

/// Does nothing for a session that is closed, or that the user is looking at.
pub fn notify(hub: &mut Hub, id: SessionId, body: &str) -> Result<()> {
    let session = hub.session(id)?;
    if session.closed || hub.is_watched(id) {
        return Ok(());
    }
    let workspace = &hub.workspace(session.workspace)?.name;
    let title = format!("{workspace}: {}", session.title.as_deref().unwrap_or("Untitled"));
    let notification = Notification { session: id, title, body: body.to_owned() };
    hub.tell(Update::Notify { notification: notification.clone() });
    if !hub.is_window_reachable() && hub.is_detached(id) {
        let engine = hub.engine().clone();
        let task = hub.engine().runtime.spawn(async move {
            // A server has no desktop, and the next window's attention list has the session anyway.
            if let Err(error) = show(&engine, notification).await {
                tracing::info!(%error, "could not show a notification");
            }
        });
        let Showing(tasks) = hub.state();
        tasks.retain(|task| !task.is_finished());
        tasks.push(task);
    }
    Ok(())
}

/// For the engine's end, which often follows the last turn's.
pub async fn finish_showing(engine: &Engine) -> Result<()> {
    for task in engine.with(|hub| Ok(std::mem::take(&mut hub.state::<Showing>().0))).await? {
        task.await.map_err(|error| Code::Internal.because(error))?;
    }
    Ok(())
}

async fn show(engine: &Engine, Notification { title, body, .. }: Notification) -> Result<()> {
    if !Settings::load_for(&engine.home.settings, "notifications")?.notifications {
        return Ok(());
    }
    if cfg!(target_os = "macos") {
        let script = "on run {t, b}\ndisplay notification b with title t\nend run";
        let mut osascript = tokio::process::Command::new("osascript");
        let shown = osascript.args(["-e", script, "--", &title, &body]).output().await;
        return shown.map(drop).map_err(|error| Code::ExecFailed.because(error));
    }
    // Desktops read the body as markup. With the hint `desktop-entry`, GNOME would take the
    // notification away as soon as we leave the bus.
    let body = body.replace('&', "&amp;").replace('<', "&lt;");
    let (replaces, actions, timeout) = (0_u32, Vec::<String>::new(), -1_i32);
    let hints = HashMap::<String, Value>::new();
    let arguments = ("Lectern", replaces, "lectern", title, body, actions, hints, timeout);
    let shown = bus::call(engine, "org.freedesktop.Notifications", "Notify", &arguments).await;
    shown.map(drop).map_err(|error| Code::ExecFailed.because(error))
}
