//! The threads that Codex knows for a workspace. One becomes a session only when it is used.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lectern_model::{
    Code, ListedThread, ListedThreads, Result, Session, SessionId, WorkspaceId, title_from,
};

use super::{Threads, visit};
use crate::backend;
use crate::hub::{Engine, Hub};

/// A page is read on until it has this many threads that are not ours.
const ENOUGH: usize = 20;

/// What has been listed for a workspace since launch.
pub(super) type Listing = HashMap<String, ListedThread>;

/// A page of a workspace's threads, less those that are or were sessions.
pub async fn list_threads(
    engine: &Engine,
    workspace: WorkspaceId,
    cursor: Option<String>,
) -> Result<ListedThreads> {
    let codex = backend::codex(engine, workspace).await?;
    let folder = engine.with(move |hub| Ok(hub.workspace(workspace)?.path.clone())).await?;
    let mut listed = ListedThreads { threads: Vec::new(), next: cursor };
    loop {
        let page = codex.list_threads(Path::new(&folder), listed.next.as_deref()).await?;
        let found = page.threads.into_iter().map(|thread| ListedThread {
            id: thread.id,
            title: title_from(&thread.title).map(|(title, _)| title),
            updated_at: thread.updated_at * 1000.0,
        });
        let found = found.collect();
        listed.threads.extend(engine.with(move |hub| note_listed(hub, workspace, found)).await?);
        listed.next = page.next.filter(|next| Some(next) != listed.next.as_ref());
        if listed.next.is_none() || listed.threads.len() >= ENOUGH {
            return Ok(listed);
        }
    }
}

/// The session of a listed thread, made if need be. Its history comes in the background.
pub async fn session_for_thread(
    engine: &Engine,
    workspace: WorkspaceId,
    thread: String,
) -> Result<SessionId> {
    engine
        .with(move |hub| {
            if let Some(known) = hub.sessions().find(|s| s.thread.as_ref() == Some(&thread)) {
                return Ok(known.id);
            }
            let listed =
                hub.state::<Threads>().listings.entry(workspace).or_default().remove(&thread);
            let ListedThread { title, updated_at, .. } = listed.ok_or_else(|| {
                Code::NotFound.because("That thread is no longer listed. Choose another.")
            })?;
            let thread = Some(thread);
            let id = hub.add_session(Session {
                workspace,
                title,
                thread,
                updated_at,
                importing: Some(lectern_model::Import::Reading),
                ..Session::default()
            });
            hub.edit_conversation(id, |conversation| conversation.notes.had_turn = true)?;
            hub.engine().spawn(|engine| visit(engine, id, false));
            Ok(id)
        })
        .await
}

/// Keeps those of `found` that are not ours.
fn note_listed(
    hub: &mut Hub,
    workspace: WorkspaceId,
    mut found: Vec<ListedThread>,
) -> Result<Vec<ListedThread>> {
    let ours: HashSet<_> = hub.sessions().flat_map(|session| &session.thread).collect();
    let deleted = &hub.workspace(workspace)?.deleted_threads;
    found.retain(|thread| !ours.contains(&thread.id) && !deleted.contains(&thread.id));
    let listing = hub.state::<Threads>().listings.entry(workspace).or_default();
    listing.extend(found.iter().map(|thread| (thread.id.clone(), thread.clone())));
    Ok(found)
}
