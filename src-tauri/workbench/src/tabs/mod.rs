//! The window's tabs, and the commands that change them as well as the engine's sessions.

mod layout;

use std::path::PathBuf;

use lectern_config::canonical_folder;
use lectern_model::{Code, Commands, Draft, ForkPoint, Layout, Result, SessionId, WorkspaceId};
use tokio::sync::Mutex;

use crate::desktop::DesktopHandle;
use crate::hosts::{Hosts, Unconfirmed};
use crate::screen::{ScreenUpdate, WindowUpdate};
use crate::ssh::{is_url, parse_url};

pub struct Tabs {
    engine: Hosts,
    desktop: DesktopHandle,
    /// Each engine is told of its share, and the page of the whole after the sessions that it names.
    layout: Mutex<Layout>,
}

impl Tabs {
    pub fn new(engine: Hosts, desktop: DesktopHandle) -> Self {
        Self { engine, desktop, layout: Mutex::default() }
    }

    /// Takes the layout that the local engine has stored.
    pub async fn restore(&self, local: Layout) -> Result<()> {
        let mut layout = self.layout.lock().await;
        self.engine.restore(local).await.map(|whole| *layout = whole)
    }

    pub async fn active(&self) -> Option<SessionId> {
        self.layout.lock().await.active
    }

    pub async fn show_session(&self, session: SessionId) -> Result<()> {
        // Turning to the tab of a closed session is still only reading it.
        if !self.layout.lock().await.tabs.contains(&session) {
            self.reopen_session(session).await?;
        }
        self.view_session(session).await
    }

    pub async fn reopen_session(&self, session: SessionId) -> Result<()> {
        self.engine.open_session(session).await.map(drop)
    }

    pub async fn view_session(&self, session: SessionId) -> Result<()> {
        // Even one that is on show counts as read again, and decides where a new session goes.
        let is_active = self.active().await == Some(session);
        let workspace =
            if is_active { Some(self.engine.read_session(session).await?) } else { None };
        self.edit(|it| {
            layout::show(it, session);
            it.workspace = workspace.or(it.workspace);
        })
        .await
    }

    pub async fn hide_tab(&self, session: SessionId) -> Result<()> {
        self.hide(&[session], |_| {}).await
    }

    pub async fn move_tab(&self, session: SessionId, index: u32) -> Result<()> {
        if !self.layout.lock().await.tabs.contains(&session) {
            return Err(Code::NotFound.because("That session has no tab."));
        }
        self.edit(|it| layout::move_tab(it, session, index as usize)).await
    }

    pub async fn reopen_tab(&self) -> Result<()> {
        let last = self.layout.lock().await.hidden.last().copied();
        match last {
            Some(session) => self.show_session(session).await,
            None => Ok(()),
        }
    }

    pub async fn new_session(&self, workspace: WorkspaceId) -> Result<SessionId> {
        self.show_new(self.engine.new_session(workspace).await?).await
    }

    pub async fn fork(&self, session: SessionId, point: ForkPoint) -> Result<SessionId> {
        self.show_new(self.engine.fork(session, point).await?).await
    }

    pub async fn new_worktree_session(
        &self,
        workspace: WorkspaceId,
        branch: String,
        base: String,
        setup: String,
    ) -> Result<SessionId> {
        self.show_new(self.engine.new_worktree_session(workspace, branch, base, setup).await?).await
    }

    pub async fn move_to_worktree(&self, session: SessionId, draft: Draft) -> Result<SessionId> {
        let made = self.engine.worktree_for_draft(session, draft).await?;
        self.edit(|it| layout::replace(it, session, made)).await.map(|()| made)
    }

    pub async fn close_session(&self, session: SessionId) -> Result<()> {
        self.engine.close_session(session).await?;
        self.hide_tab(session).await
    }

    pub async fn delete_session(&self, session: SessionId) -> Result<()> {
        self.engine.check_idle(session).await?;
        self.forget(&[session]).await?;
        self.engine.delete_session(session).await?;
        // It can have been shown again meanwhile.
        self.forget(&[session]).await
    }

    pub async fn forget(&self, sessions: &[SessionId]) -> Result<()> {
        self.hide(sessions, |it| sessions.iter().for_each(|&session| it.forget(session))).await
    }

    /// Adds a folder, or finds it, and shows its last session or a new one.
    pub async fn open_folder(&self, folder: PathBuf) -> Result<SessionId> {
        self.show_last(self.engine.add_workspace(canonical_folder(&folder)?).await?).await
    }

    /// Likewise on another machine. A folder that is known shows at once, even if that is away.
    pub async fn open_remote(&self, url: String) -> Result<SessionId> {
        let (address, path) = parse_url(&url)?;
        match self.engine.remembered_session(&address, &path) {
            Some(session) => self.show_new(session).await,
            None => self.show_last(self.engine.add_remote_workspace(address, path).await?).await,
        }
    }

    /// Opens a folder again, if its host turns out to have lost what was shown from memory.
    pub async fn confirm(&self, opened: Unconfirmed) -> Result<()> {
        let reopened = match self.engine.has_lost(&opened).await {
            true => self.open_remote(opened.url).await.map(drop),
            false => Ok(()),
        };
        reopened.and(self.engine.end_confirming(opened.session.host()).await)
    }

    /// Opens what a launch names: a canonical folder, or a URL. It never waits for a remote host.
    pub async fn launch(&self, place: String) -> Result<()> {
        if !is_url(&place) {
            return self.open_folder(place.into()).await.map(drop);
        }
        let (address, path) = parse_url(&place)?;
        if let Some(session) = self.engine.remembered_session(&address, &path) {
            return self.show_session(session).await;
        }
        // What is typed meanwhile is not meant for the session that was on show.
        self.edit(|it| it.active = None).await?;
        self.engine.tell_page(ScreenUpdate::Window(WindowUpdate::OpenRemote { url: place }));
        Ok(())
    }

    pub async fn choose_workspace(&self) -> Result<()> {
        match self.desktop.ask(|desktop| Ok(desktop.pick_folder("Add a workspace"))).await? {
            Some(folder) => self.open_folder(folder).await.map(drop),
            None => Ok(()),
        }
    }

    pub async fn select_workspace(&self, workspace: WorkspaceId) -> Result<()> {
        if !self.engine.workspaces().contains(&workspace) {
            self.engine.sessions_of(workspace).await?;
        }
        self.edit(|it| it.workspace = Some(workspace)).await
    }

    pub async fn locate_workspace(&self, workspace: WorkspaceId) -> Result<()> {
        self.engine.sessions_of(workspace).await?;
        if let Some(host) = self.engine.address(workspace.host()) {
            return Err(Code::BadRequest.because(format!("Choose its folder on {host}.")));
        }
        match self.desktop.ask(|desktop| Ok(desktop.pick_folder("Locate the folder"))).await? {
            Some(folder) => self.move_workspace(workspace, folder).await,
            None => Ok(()),
        }
    }

    pub async fn move_workspace(&self, workspace: WorkspaceId, folder: PathBuf) -> Result<()> {
        self.engine.move_workspace(workspace, canonical_folder(&folder)?).await?;
        self.edit(|it| it.workspace = Some(workspace)).await
    }

    pub async fn move_remote_workspace(
        &self,
        workspace: WorkspaceId,
        folder: String,
    ) -> Result<()> {
        self.engine.move_remote(workspace, folder).await?;
        self.edit(|it| it.workspace = Some(workspace)).await
    }

    pub async fn remove_workspace(&self, workspace: WorkspaceId) -> Result<()> {
        let sessions = self.engine.sessions_of(workspace).await?;
        self.engine.check_sent(workspace, &sessions)?;
        self.hide(&sessions, |it| it.hidden.retain(|tab| !sessions.contains(tab))).await?;
        let other = self.engine.remove(workspace).await?;
        self.edit(|it| it.workspace = it.workspace.filter(|&it| it != workspace).or(other)).await
    }

    async fn show_last(&self, workspace: WorkspaceId) -> Result<SessionId> {
        match self.engine.last_session(workspace).await? {
            Some(session) => self.show_new(session).await,
            None => self.new_session(workspace).await,
        }
    }

    async fn show_new(&self, session: SessionId) -> Result<SessionId> {
        self.show_session(session).await.map(|()| session)
    }

    async fn hide(&self, sessions: &[SessionId], then: impl FnOnce(&mut Layout)) -> Result<()> {
        self.edit(|it| {
            sessions.iter().for_each(|&session| layout::hide(it, session));
            then(it);
        })
        .await
    }

    async fn edit(&self, change: impl FnOnce(&mut Layout)) -> Result<()> {
        let mut current = self.layout.lock().await;
        let mut next = current.clone();
        change(&mut next);
        if let Some(shown) = next.active.filter(|_| next.active != current.active) {
            match self.engine.read_session(shown).await {
                // A tab whose host is away must not keep its neighbour from being hidden.
                Err(error) if error.code == Code::Offline => {}
                read => next.workspace = Some(read?),
            }
        }
        self.engine.set_layout(next.clone()).await.map(|()| *current = next)
    }
}
