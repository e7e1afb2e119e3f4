//! The threads that Codex knows for a workspace. One becomes a session only when it is used.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::{Session, SessionId, title_of};
use crate::workspace::WorkspaceId;

/// A page is read on until it has this many threads that are not ours.
const ENOUGH: usize = 20;

/// What has been listed for a workspace since launch.
pub(super) type Listing = HashMap<String, ListedThread>;

/// A thread that has no session yet.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedThread {
    pub id: String,
    pub title: Option<String>,
    pub updated_at: f64,
}

/// Newest first. A thread can come again on a later page.
#[derive(Debug, Default, Serialize, TS)]
pub struct ListedThreads {
    pub threads: Vec<ListedThread>,
    /// The cursor of the next page.
    pub next: Option<String>,
}

impl Lectern {
    /// A page of a workspace's threads, less those that are or were sessions.
    pub async fn list_threads(
        &self,
        workspace: WorkspaceId,
        cursor: Option<String>,
    ) -> Result<ListedThreads> {
        let codex = self.codex(workspace).await?;
        let folder = self.with(move |hub| Ok(hub.workspace(workspace)?.path.clone())).await?;
        let mut listed = ListedThreads { threads: Vec::new(), next: cursor };
        loop {
            let page = codex.list_threads(Path::new(&folder), listed.next.as_deref()).await?;
            let found = page.threads.into_iter().map(|thread| ListedThread {
                id: thread.id,
                title: title_of(&thread.title),
                updated_at: thread.updated_at * 1000.0,
            });
            let found = found.collect();
            listed.threads.extend(self.with(move |hub| hub.note_listed(workspace, found)).await?);
            listed.next = page.next.filter(|next| Some(next) != listed.next.as_ref());
            if listed.next.is_none() || listed.threads.len() >= ENOUGH {
                return Ok(listed);
            }
        }
    }

    /// The session of a listed thread, made if need be. Its history comes in the background.
    pub async fn session_for_thread(
        &self,
        workspace: WorkspaceId,
        thread: String,
    ) -> Result<SessionId> {
        self.with(move |hub| {
            if let Some(known) = hub.sessions.values().find(|s| s.thread.as_ref() == Some(&thread))
            {
                return Ok(known.id);
            }
            let listed = hub.threads.listings.entry(workspace).or_default().remove(&thread);
            let ListedThread { title, updated_at, .. } = listed.ok_or_else(|| {
                Code::NotFound.because("That thread is no longer listed. Choose another.")
            })?;
            let thread = Some(thread);
            let id = hub.add_session(Session {
                workspace,
                title,
                thread,
                updated_at,
                importing: Some(super::Import::Reading),
                ..Session::default()
            });
            hub.converse(id, |conversation| conversation.notes.had_turn = true)?;
            hub.app.spawn(|app| app.visit(id, false));
            Ok(id)
        })
        .await
    }
}

impl Hub {
    /// Keeps those of `found` that are not ours.
    fn note_listed(
        &mut self,
        workspace: WorkspaceId,
        mut found: Vec<ListedThread>,
    ) -> Result<Vec<ListedThread>> {
        let ours: HashSet<_> = self.sessions.values().flat_map(|session| &session.thread).collect();
        let deleted = &self.workspace(workspace)?.deleted_threads;
        found.retain(|thread| !ours.contains(&thread.id) && !deleted.contains(&thread.id));
        let listing = self.threads.listings.entry(workspace).or_default();
        listing.extend(found.iter().map(|thread| (thread.id.clone(), thread.clone())));
        Ok(found)
    }
}
