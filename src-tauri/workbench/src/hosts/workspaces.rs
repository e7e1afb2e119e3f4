//! Adding and removing remote workspaces. A host is listed for as long as it has any.

use std::sync::atomic::Ordering;

use lectern_config::blocking;
use lectern_model::{Code, Commands, HostId, Result, SessionId, WorkspaceId};

use super::kept::lock;
use super::remote::Remote;
use super::{Hosts, Unconfirmed};
use crate::ssh::Address;

impl Hosts {
    /// Adds a folder on a host, or finds it. `path` is absolute, or from `~`.
    pub async fn add_remote_workspace(
        &self,
        address: Address,
        path: String,
    ) -> Result<WorkspaceId> {
        // One that is being browsed keeps its login, for another try.
        let is_new = self.find(&address).is_none();
        let remote = self.dial(address)?;
        let alone = remote.changing.lock().await;
        let added = async {
            remote.link.connected().await?;
            remote.finish_removing().await;
            let workspace = remote.add_workspace(find_folder(&remote, path).await?).await?;
            let (folders, host) = (self.0.folders.clone(), remote.clone());
            blocking(move || folders.add(host.id, &host.address)).await?;
            self.list(&remote).await?;
            remote.until_told(|it| it.workspaces.iter().any(|it| it.id == workspace)).await;
            Ok(workspace)
        };
        let added: Result<WorkspaceId> = added.await;
        drop(alone);
        if added.is_err() && is_new {
            self.release_host(remote.id).await?;
        }
        added
    }

    pub async fn move_remote(&self, workspace: WorkspaceId, path: String) -> Result<()> {
        let remote = self.remote(workspace.host())?;
        remote.move_workspace(workspace, find_folder(&remote, path).await?).await
    }

    /// The session to show for a folder whose host cannot be asked just now, if there is one.
    /// The host is asked about it once it is back.
    pub fn remembered_session(&self, address: &Address, path: &str) -> Option<SessionId> {
        let remote = self.find(address).filter(|remote| !remote.is_online())?;
        let active = lock(&self.0.merger).layout().active;
        let session = remote.memory.outline.read(|outline| {
            let path = std::path::Path::new(path);
            let workspace =
                outline.workspaces.iter().find(|it| path.eq(std::path::Path::new(&it.path)))?;
            let open =
                outline.sessions.values().filter(|it| it.workspace == workspace.id && !it.closed);
            open.max_by_key(|it| (Some(it.id) == active, it.updated_at as u64)).map(|it| it.id)
        })?;
        let url = address.url(path);
        *lock(&remote.unconfirmed) = Some(Unconfirmed { url, session, is_replaced: false });
        remote.link.retry();
        Some(session)
    }

    /// Whether the host no longer has what was opened from memory.
    pub async fn has_lost(&self, opened: &Unconfirmed) -> bool {
        let Ok(remote) = self.remote(opened.session.host()) else { return false };
        opened.is_replaced || remote.lists_session(opened.session).await == Ok(false)
    }

    /// Follows each [`super::HostEvent::Confirm`]. Forgets the host if it has no workspace after all.
    pub async fn end_confirming(&self, host: HostId) -> Result<()> {
        if let Ok(remote) = self.remote(host) {
            remote.is_confirming.store(false, Ordering::SeqCst);
        }
        self.release_host(host).await
    }

    /// Fails while a message of one of `sessions` has not gone.
    pub fn check_sent(&self, workspace: WorkspaceId, sessions: &[SessionId]) -> Result<()> {
        match self.remote(workspace.host()) {
            Ok(remote) if remote.unsent().iter().any(|it| sessions.contains(&it.session)) => {
                Err(Code::BadRequest.because(format!(
                    "A message in this workspace has not reached {}. Take it back first, or let it go out.",
                    remote.address
                )))
            }
            _ => Ok(()),
        }
    }

    /// Removes a workspace of any host, and gives one that is left, on the same host if possible.
    pub async fn remove(&self, workspace: WorkspaceId) -> Result<Option<WorkspaceId>> {
        let host = workspace.host();
        let beside = if host.is_local() {
            self.local().remove_workspace(workspace).await?
        } else {
            let remote = self.remote(host)?;
            let alone = remote.changing.lock().await;
            remote.remove(workspace).await?;
            drop(alone);
            self.release_host(host).await?;
            remote.memory.workspaces().first().map(|it| it.id)
        };
        Ok(beside.or_else(|| self.workspaces().into_iter().find(|it| it.host() != host)))
    }

    /// Those that the page lists.
    pub fn workspaces(&self) -> Vec<WorkspaceId> {
        lock(&self.0.merger).workspaces()
    }
}

/// The folder's one true name.
async fn find_folder(remote: &Remote, path: String) -> Result<String> {
    let found = remote.folders_in(path).await.map(|found| found.path);
    found.map_err(|error| error.code.because(format!("{}: {error}", remote.address)))
}
