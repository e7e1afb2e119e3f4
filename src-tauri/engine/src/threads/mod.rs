//! The threads behind sessions, which Codex's other clients share.

mod access;
mod archive;
mod catch_up;
mod connecting;
mod goal;
mod importing;
mod listing;
mod matching;
mod releasing;
mod repair;

use std::collections::{HashMap, HashSet};

pub use access::{
    access_offer, choices_in, denied_paths, keep_imported_access, thread_options,
    workspace_access_offer,
};
pub use archive::{archive_thread, delete_thread, unarchive};
pub use connecting::{
    connect, connect_for_turn, hold_thread, prepare, replace_lost_thread, share_title,
};
pub use goal::read_goal;
pub use importing::retry_import;
use lectern_config::blocking;
use lectern_model::{BlockId, BlockRef, Code, Hindrance, Result, SessionId, WorkspaceId};
use lectern_store::Unread;
pub use listing::{list_threads, session_for_thread};
pub use releasing::{check_idle, hand_over_thread, release_thread, resume_command};
pub use repair::repair;

use crate::hub::{Engine, Hub, HubEvent};

/// The hub reads this many stored blocks in one job.
const READ_STRIDE: usize = 500;

/// The hub's part of this feature.
#[derive(Default)]
struct Threads {
    listings: HashMap<WorkspaceId, listing::Listing>,
    /// When each session that is not on show was first seen to have an idle thread.
    idle_since: HashMap<SessionId, std::time::Instant>,
    is_sweep_due: bool,
    /// The damaged blocks that Codex has been asked for since the launch.
    sought: HashSet<(SessionId, BlockId)>,
}

/// Catches a session up, and finds what hinders it. Reading resumes nothing, except that with
/// `take` a thread that has been used elsewhere is probed.
pub async fn visit(engine: Engine, id: SessionId, take: bool) -> Result<()> {
    let visited = async {
        check_root(&engine, id).await?;
        let look = move |hub: &mut Hub| {
            // An archived thread has had no turn elsewhere, and reading must not bring it back.
            let is_live = hub.conversation(id)?.notes.had_turn && !hub.session(id)?.archived;
            Ok((is_live, hub.session(id)?.hindrance))
        };
        match engine.with(look).await? {
            (false, _) => Ok(()),
            (true, None) => {
                let caught_up = catch_up::catch_up_unloaded(&engine, id).await;
                let is_shared = engine.with(move |hub| Ok(hub.conversation(id)?.notes.is_shared));
                let suspect = take && (caught_up.is_err() || is_shared.await?);
                if suspect { probe(&engine, id).await } else { caught_up }
            }
            (true, Some(_)) => probe(&engine, id).await,
        }
    };
    // The session's hindrance, its import or its backend's state tells the user.
    if let Err(error) = visited.await {
        tracing::info!(session = %id, %error, "a session that was opened cannot go on");
        importing::note_import(&engine, id, Err(error));
    }
    Ok(())
}

/// Only resuming a thread tells whether another program holds it.
async fn probe(engine: &Engine, id: SessionId) -> Result<()> {
    let (alone, session) = hold_thread(engine, id).await?;
    // For someone who only came to read, that would also set an active goal going, or bring back a
    // thread that has just been archived.
    if session.pursues_goal() || session.archived {
        drop(alone);
        return catch_up::catch_up_unloaded(engine, id).await;
    }
    let connected = connecting::connect_held(engine, session).await;
    drop(alone);
    match connected {
        Ok(_) => {
            engine.with(move |hub| hub.edit_conversation(id, |c| c.notes.is_shared = false)).await
        }
        Err(error) if error.code == Code::SignedOut => {
            catch_up::catch_up_unloaded(engine, id).await
        }
        Err(error) => Err(error),
    }
}

/// Tries again what hinders a session, and fails if it still does.
pub async fn reconnect(engine: &Engine, session: SessionId) -> Result<()> {
    connecting::connect(engine, session).await.map(drop)
}

/// Gives a session's root, or notes that it is gone.
pub async fn check_root(engine: &Engine, id: SessionId) -> Result<std::path::PathBuf> {
    let root = engine.with(move |hub| hub.root(id)).await?;
    let (exists, root) = blocking(move || Ok((root.is_dir(), root))).await?;
    engine
        .with(move |hub| {
            hub.edit_session(id, |session| match exists {
                true => drop(session.hindrance.take_if(|it| *it == Hindrance::RootGone)),
                false => session.hindrance = Some(Hindrance::RootGone),
            })
        })
        .await?;
    let gone = || {
        Code::NotFound
            .because(format!("The folder {} is gone. Put it back, and try again.", root.display()))
    };
    if exists { Ok(root) } else { Err(gone()) }
}

/// A session's own blocks after `after`, in order, and then all of its sub-agents'.
pub async fn stored_blocks(engine: &Engine, id: SessionId, after: BlockId) -> Result<Vec<Unread>> {
    let mut last = BlockRef { session: id, parent: None, id: after };
    let mut blocks = Vec::new();
    engine.save().await?;
    loop {
        let page = engine.with(move |hub| {
            hub.store().walk(id, Some(last))?.take(READ_STRIDE).collect::<Result<Vec<_>>>()
        });
        let page = page.await?;
        let Some(end) = page.last() else { return Ok(blocks) };
        last = end.at;
        blocks.extend(page);
    }
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::Visited { session, is_return } => {
            hub.engine().spawn(|engine| visit(engine, session, !is_return));
        }
        HubEvent::ViewsChanged => releasing::release_idle_threads(hub),
        // Each block is sought once a launch.
        HubEvent::BlockLost(at) => hub.engine().spawn(|engine| async move {
            repair::repair(&engine, at.session, Some(at)).await;
            Ok(())
        }),
        _ => {}
    }
    Ok(())
}
