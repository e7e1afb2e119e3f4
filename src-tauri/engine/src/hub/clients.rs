//! The clients, and the sessions that each of them has open.

use std::collections::BTreeSet;

use lectern_model::{FromEngine, Layout, Result, SessionId, Update};
use tokio::sync::mpsc::Sender;

use super::Hub;
use super::closed_error;
use super::events::HubEvent;
use super::viewer::Viewer;
use lectern_model::Error;
use tokio::sync::oneshot;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClientId(pub u64);

impl Hub {
    pub fn add_client(&mut self, client: ClientId, outbox: Sender<FromEngine>, is_remote: bool) {
        let mut viewer = Viewer::new(outbox);
        if is_remote {
            viewer.is_remote = true;
            viewer.become_window();
        }
        self.clients.insert(client, viewer);
    }

    /// Nobody reads what a client shows while it is cut off.
    pub fn set_away(&mut self, client: ClientId, is_away: bool) -> Result<()> {
        let viewer = self.viewer(client)?;
        viewer.is_away = is_away;
        match viewer.is_focused && !is_away {
            true => self.set_focused(client, true),
            false => Ok(()),
        }
    }

    pub fn is_remote(&self, client: ClientId) -> bool {
        self.clients.get(&client).is_some_and(|viewer| viewer.is_remote)
    }

    pub fn remove_client(&mut self, client: ClientId) -> Result<()> {
        self.clients.remove(&client);
        self.emit(&HubEvent::ViewsChanged)
    }

    pub(super) fn viewer(&mut self, client: ClientId) -> Result<&mut Viewer> {
        self.clients.get_mut(&client).ok_or_else(closed_error)
    }

    pub(super) fn clients_where(&self, wanted: impl Fn(&Viewer) -> bool) -> Vec<ClientId> {
        self.clients.iter().filter(|(_, viewer)| wanted(viewer)).map(|(&id, _)| id).collect()
    }

    /// Tells every client.
    pub fn tell(&mut self, update: Update) {
        self.clients.values_mut().for_each(|viewer| viewer.tell(update.clone()));
    }

    pub fn tell_client(&mut self, client: ClientId, update: Update) {
        self.clients.entry(client).and_modify(|viewer| viewer.tell(update));
    }

    /// Tells the clients that show a session.
    pub fn tell_showing(&mut self, session: SessionId, update: Update) {
        let showing = self.clients.values_mut().filter(|viewer| viewer.shown == Some(session));
        showing.for_each(|viewer| viewer.tell(update.clone()));
    }

    pub fn open_sessions(&self) -> BTreeSet<SessionId> {
        self.clients.values().flat_map(|viewer| viewer.open.iter().copied()).collect()
    }

    pub fn shown_sessions(&self) -> BTreeSet<SessionId> {
        self.clients.values().filter_map(|viewer| viewer.shown).collect()
    }

    /// Whether a client other than the window is sent its transcript.
    pub fn is_followed(&self, session: SessionId) -> bool {
        self.clients.values().any(|viewer| viewer.shown == Some(session) && !viewer.is_window)
    }

    /// Whether the user is looking at it.
    pub fn is_watched(&self, session: SessionId) -> bool {
        self.clients.values().any(|it| it.shown == Some(session) && it.is_focused && !it.is_away)
    }

    pub fn has_window(&self, _: ClientId) -> Result<bool> {
        Ok(self.has_local_window())
    }

    pub fn has_local_window(&self) -> bool {
        self.clients.values().any(Viewer::is_local_window)
    }

    /// On this machine or another.
    pub fn is_window_open(&self) -> bool {
        self.clients.values().any(|viewer| viewer.is_window)
    }

    /// Asks the window, if there is one, to come to the front, and gives its answer to wait for.
    pub fn ask_to_raise(
        &mut self,
        folder: Option<String>,
    ) -> Option<oneshot::Receiver<Result<()>>> {
        let window = self.clients.values_mut().find(|viewer| viewer.is_local_window())?;
        let (answer, wait) = oneshot::channel();
        if window.post(FromEngine::Raise { folder }) {
            window.raises.push_back(answer);
        }
        Some(wait)
    }

    pub fn raised(&mut self, client: ClientId, failure: Option<Error>) -> Result<()> {
        if let Some(answer) = self.viewer(client)?.raises.pop_front() {
            // A launch that has gone no longer wants it.
            drop(answer.send(failure.map_or(Ok(()), Err)));
        }
        Ok(())
    }

    pub fn claim_window(&mut self, client: ClientId) -> Result<Option<Layout>> {
        if self.is_remote(client) {
            return Ok(Some(Layout::default()));
        }
        if self.has_local_window() {
            return Ok(None);
        }
        // Only a window selects a workspace, and `run` can have added the first.
        if self.layout.layout.workspace.is_none() {
            let latest = self.workspaces().rfind(|it| !it.removed).map(|it| it.id);
            self.layout.layout.workspace = latest;
        }
        let layout = self.layout.layout.clone();
        let viewer = self.viewer(client)?;
        viewer.become_window();
        (viewer.open, viewer.shown) = (layout.tabs.clone(), layout.active);
        Ok(Some(layout))
    }

    pub fn set_layout(&mut self, client: ClientId, layout: Layout) -> Result<()> {
        // A remote window keeps its own, which can name sessions that were deleted while it was away.
        if self.is_remote(client) {
            let exists = |session: &SessionId| self.session(*session).is_ok();
            let open = layout.tabs.into_iter().filter(exists).collect();
            let shown = layout.active.filter(exists);
            return self.set_view(client, open, shown);
        }
        layout.tabs.iter().try_for_each(|&tab| self.session(tab).map(drop))?;
        self.layout.layout = layout.clone();
        self.unsaved.outline();
        self.tell_client(client, Update::Layout { layout: layout.clone() });
        self.set_view(client, layout.tabs, layout.active)
    }

    pub fn follow(&mut self, client: ClientId, session: SessionId) -> Result<()> {
        self.session(session)?;
        self.set_view(client, vec![session], Some(session))
    }

    pub fn set_focused(&mut self, client: ClientId, focused: bool) -> Result<()> {
        let viewer = self.viewer(client)?;
        let was_focused = std::mem::replace(&mut viewer.is_focused, focused);
        let Some(session) = viewer.shown.filter(|_| focused) else { return Ok(()) };
        self.edit_session(session, |session| session.unread = false)?;
        match was_focused {
            true => Ok(()),
            false => self.emit(&HubEvent::Visited { session, is_return: true }),
        }
    }

    fn set_view(
        &mut self,
        client: ClientId,
        open: Vec<SessionId>,
        shown: Option<SessionId>,
    ) -> Result<()> {
        let viewer = self.viewer(client)?;
        viewer.open = open;
        let before = std::mem::replace(&mut viewer.shown, shown);
        self.emit(&HubEvent::ViewsChanged)?;
        if before == shown {
            return Ok(());
        }
        if let Some(session) = shown {
            self.emit(&HubEvent::Visited { session, is_return: false })?;
        }
        self.present(client)
    }
}
