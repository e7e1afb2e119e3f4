//! A verdict holds until the files change. Whatever may have changed them only raises a doubt,
//! which a snapshot settles.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use lectern_files::snapshot::SnapshotId;
use lectern_model::{Hindrance, Result, Session, SessionId};

use super::running::is_running;
use crate::hub::{Engine, Hub, HubEvent};
use crate::{changes, indexes, roots};

/// Between two snapshots, so that a folder that never rests costs little.
const GAP: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Doubts {
    sessions: BTreeSet<SessionId>,
    is_resolving: bool,
}

pub(super) fn listen(hub: &mut Hub, event: &HubEvent) {
    match event {
        HubEvent::FilesChanged(folder) | HubEvent::Operated(folder) => {
            doubt_in(hub, std::slice::from_ref(folder));
        }
        HubEvent::TurnEnded { session, .. } => {
            let folders = roots::folders(hub, *session).unwrap_or_default();
            doubt_in(hub, &folders);
        }
        HubEvent::ClientReady(_) if hub.is_window_open() => doubt(hub, |_, it| !it.closed),
        // Nothing watches the root of a session that has no tab.
        HubEvent::Visited { is_return: true, .. } => {
            let open = hub.open_sessions();
            doubt(hub, |_, it| !it.closed && !open.contains(&it.id));
        }
        HubEvent::Visited { session, .. } => doubt(hub, |_, it| it.id == *session),
        _ => {}
    }
}

/// Has the disk watched for a session that a window has open. A new watch raises a doubt itself.
pub(super) fn watch(hub: &mut Hub, id: SessionId) {
    if hub.is_window_open() && hub.open_sessions().contains(&id) {
        hub.engine().spawn(|engine| async move {
            indexes::index_unless_gone(&engine, id).await?;
            indexes::added(&engine, id).await.map(drop)
        });
    }
}

fn doubt_in(hub: &mut Hub, folders: &[PathBuf]) {
    doubt(hub, |hub, it| folders.iter().any(|folder| roots::works_in(hub, it.id, folder)));
}

fn doubt(hub: &mut Hub, is_meant: impl Fn(&Hub, &Session) -> bool) {
    let doubted = hub.sessions().filter(|it| standing(it).is_some() && is_meant(hub, it));
    let doubted = Vec::from_iter(doubted.map(|it| it.id));
    if doubted.is_empty() {
        return;
    }
    let doubts = hub.state::<Doubts>();
    doubts.sessions.extend(doubted);
    if !std::mem::replace(&mut doubts.is_resolving, true) {
        hub.engine().spawn(resolve);
    }
}

/// What a verdict that still holds was given for. That of a worktree that is gone holds for good.
fn standing(session: &Session) -> Option<&Vec<SnapshotId>> {
    let verdict = session.verdict.as_ref().filter(|it| !it.stale && !is_running(it))?;
    (session.hindrance != Some(Hindrance::RootGone)).then_some(&verdict.snapshots)
}

async fn resolve(engine: Engine) -> Result<()> {
    while let Some((id, snapshots)) = engine.with(|hub| Ok(next_doubt(hub))).await? {
        let has_changed = changes::have_changed(&engine, id, snapshots.clone()).await;
        // What cannot be shown to hold does not.
        if has_changed.inspect_err(|error| tracing::info!(%error, "a verdict lapses")) != Ok(false)
        {
            engine.post(move |hub| match hub.session(id).ok().and_then(standing) {
                Some(current) if *current == snapshots => hub.edit_session(id, |session| {
                    session.verdict.iter_mut().for_each(|verdict| verdict.stale = true);
                }),
                _ => Ok(()),
            });
        }
        tokio::time::sleep(GAP).await;
    }
    Ok(())
}

/// The sessions on show come first.
fn next_doubt(hub: &mut Hub) -> Option<(SessionId, Vec<SnapshotId>)> {
    let shown = hub.shown_sessions();
    loop {
        let doubts = hub.state::<Doubts>();
        let next = doubts.sessions.intersection(&shown).chain(&doubts.sessions).next().copied();
        doubts.is_resolving = next.is_some();
        let id = doubts.sessions.take(&next?)?;
        if let Some(snapshots) = hub.session(id).ok().and_then(standing).cloned() {
            watch(hub, id);
            return Some((id, snapshots));
        }
    }
}
