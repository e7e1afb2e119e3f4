//! Makes each client's frames.

use std::collections::BTreeSet;
use std::time::Instant;

use lectern_model::{PageSpan, Parent, Part, Result, SessionId, Update};

use super::Hub;
use super::clients::ClientId;
use super::conversation::Conversation;
use super::events::HubEvent;
use super::listing::Listing;
use super::pages::LongTexts;
use super::viewer::Viewer;

/// More would hold up the keys of a window that has just opened.
const SESSIONS_PER_FRAME: usize = 500;

impl Hub {
    pub fn subscribe(&mut self, client: ClientId) -> Result<()> {
        let sessions = self.sessions.keys().copied().collect();
        let (workspaces, warning) = (self.workspaces_update(), self.unsaved.warning());
        let layout = Update::Layout { layout: self.layout.layout.clone() };
        let viewer = self.viewer(client)?;
        viewer.subscribe(sessions);
        let first = [Some(workspaces), viewer.is_local_window().then_some(layout), Some(warning)];
        first.into_iter().flatten().for_each(|update| viewer.tell(update));
        let presented =
            self.emit(&HubEvent::Subscribed(client)).and_then(|()| self.present(client));
        let parts = self.take_updates(client, 0)?;
        self.viewer(client)?.send(parts);
        presented
    }

    pub fn acknowledge(&mut self, client: ClientId) -> Result<()> {
        let viewer = self.viewer(client)?;
        if !viewer.acknowledge() {
            return Ok(());
        }
        if let Some(session) = viewer.shown {
            self.emit(&HubEvent::Visited { session, is_return: false })?;
        }
        self.emit(&HubEvent::ClientReady(client))
    }

    pub fn load_page(
        &mut self,
        client: ClientId,
        session: SessionId,
        parent: Parent,
        span: PageSpan,
    ) -> Result<()> {
        let viewer = self.viewer(client)?;
        if viewer.shown == Some(session) {
            viewer.note(|stale| stale.pages.push((parent, span)));
        }
        Ok(())
    }

    pub fn set_folding(&mut self, client: ClientId, folds: bool) -> Result<()> {
        let was = std::mem::replace(&mut self.viewer(client)?.folds, folds);
        if was == folds { Ok(()) } else { self.present(client) }
    }

    /// Sends a session's transcript afresh to whoever shows it.
    pub fn present_again(&mut self, session: SessionId) -> Result<()> {
        let showing = self.clients_where(|viewer| viewer.shown == Some(session));
        showing.into_iter().try_for_each(|client| self.present(client))
    }

    /// Turns a client to the session that it shows.
    pub(super) fn present(&mut self, client: ClientId) -> Result<()> {
        let viewer = self.viewer(client)?;
        (viewer.stale.blocks, viewer.stale.pages, viewer.status) = Default::default();
        let folds = viewer.folds;
        let Some(session) = viewer.shown.filter(|_| viewer.is_listening()) else { return Ok(()) };
        self.emit(&HubEvent::Presented(session))?;
        let notes = &self.conversation(session)?.notes;
        let (view, queue) = (notes.view.clone(), notes.queue.clone());
        let span = view.place.map_or(PageSpan::End, |place| PageSpan::Around { id: place.block });
        self.viewer(client)?.note(|stale| {
            stale
                .updates
                .extend([Update::Shown { session, view, folds }, Update::Queue { session, queue }]);
            stale.pages.push((None, span));
        });
        Ok(())
    }

    pub(super) fn frame_due(&self, viewer: &Viewer) -> Option<Instant> {
        viewer.due().map(|due| self.unsaved.frames_held_until().map_or(due, |held| held.max(due)))
    }

    pub(super) fn send_frame(&mut self, client: ClientId) -> Result<()> {
        let mut parts = self.take_updates(client, SESSIONS_PER_FRAME)?;
        let mut long = LongTexts::default();
        let read = self.add_rows(client, &mut parts, &mut long);
        if long.is_empty() {
            self.viewer(client)?.send(parts);
            return read;
        }
        let (engine, subscription) = (self.engine.clone(), self.viewer(client)?.postpone());
        self.engine.runtime.spawn_blocking(move || {
            long.read_into(&mut parts, &engine);
            engine.post(move |hub| {
                hub.clients.entry(client).and_modify(|it| it.send_postponed(subscription, parts));
                Ok(())
            });
        });
        read
    }

    /// All but the transcript's rows. Of the stale sessions that the client does not have open, the
    /// latest `others` go.
    fn take_updates(&mut self, client: ClientId, others: usize) -> Result<Vec<Part>> {
        let Viewer { open, stale, .. } = self.viewer(client)?;
        let mut ids: BTreeSet<_> = open.iter().filter_map(|id| stale.sessions.take(id)).collect();
        ids.extend(std::iter::from_fn(|| stale.sessions.pop_last()).take(others));
        let updates = std::mem::take(&mut stale.updates);
        let sessions: Vec<_> = ids.iter().filter_map(|id| self.sessions.get(id).cloned()).collect();
        let sessions = (!sessions.is_empty()).then_some(Update::Sessions { sessions });
        Ok(sessions.into_iter().chain(updates).map(Part::Update).collect())
    }

    fn add_rows(
        &mut self,
        client: ClientId,
        parts: &mut Vec<Part>,
        long: &mut LongTexts,
    ) -> Result<()> {
        let Viewer { shown, stale, folds, .. } = self.viewer(client)?;
        let (mut changed, pages) =
            (std::mem::take(&mut stale.blocks).0, std::mem::take(&mut stale.pages));
        let (Some(session), folds) = (*shown, *folds) else { return Ok(()) };
        for (parent, span) in pages {
            let page = self.page(Listing { session, parent, folds }, span, long)?;
            changed.retain(|id, _| page.rows.iter().all(|row| row.block.id != *id));
            parts.push(Part::Page(session, page));
        }
        let Conversation { transcript, turn, .. } = self.conversation(session)?;
        let rows = changed
            .into_iter()
            .filter_map(|(id, patch)| Some(super::pages::row(transcript.entry(id)?, patch)));
        parts.extend(rows.map(|row| Part::Row(session, row)));
        let status = turn.as_ref().map(|_| transcript.status());
        let viewer = self.viewer(client)?;
        if viewer.is_window && viewer.status != status {
            viewer.status.clone_from(&status);
            parts.push(Part::Update(Update::TurnStatus { session, status }));
        }
        Ok(())
    }
}
