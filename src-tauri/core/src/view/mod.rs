//! The window's view of the hub. The hub notes only *what* is stale, and reads the present state
//! when a frame is due, so changes merge for as long as the window lags.

mod details;
mod pace;
mod pages;
mod renderer;

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::time::Instant;

use pace::Pace;
use renderer::{Draft, Part, RawRow};

use crate::Lectern;
use crate::contract::{Frame, PageSpan, Update};
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::{Place, SessionId};
use crate::transcript::{BlockId, Parent, Patches};

/// More would hold up the keys of a window that has just opened.
const SESSIONS_PER_FRAME: usize = 500;
/// The window acknowledges one frame in this many, and gets no more than twice this many ahead.
const STRIDE: u32 = 8;
const OPEN_DETAILS_LIMIT: usize = 500;

#[derive(Default)]
pub struct Viewer {
    /// Absent until a window subscribes.
    renderer: Option<Sender<Draft>>,
    /// The window has its first frame, and gets no other until it has painted that.
    opening: bool,
    unacknowledged: u32,
    pace: Pace,
    blurred: bool,
    shown: Option<SessionId>,
    updates: Vec<Update>,
    sessions: BTreeSet<SessionId>,
    pages: Vec<(Parent, PageSpan)>,
    blocks: Patches,
}

impl Viewer {
    pub fn tell(&mut self, update: Update) {
        if self.renderer.is_some() {
            self.updates.push(update);
        }
    }

    pub fn session_changed(&mut self, id: SessionId) {
        self.sessions.insert(id);
    }

    pub fn blocks_changed(&mut self, session: SessionId, patches: &Patches) {
        if self.shown == Some(session) {
            self.blocks.merge(patches);
            self.pace.text_changed(Instant::now());
        }
    }

    /// Whether the next frame needs this block.
    pub fn awaits(&self, session: SessionId, block: BlockId) -> bool {
        self.shown == Some(session) && self.blocks.0.contains_key(&block)
    }

    pub fn is_watching(&self, session: SessionId) -> bool {
        self.shown == Some(session) && !self.blurred
    }

    pub fn due(&self) -> Option<Instant> {
        let urgent = !self.pages.is_empty();
        let stale = urgent
            || !(self.updates.is_empty() && self.sessions.is_empty() && self.blocks.0.is_empty());
        let ready = self.renderer.is_some() && !self.opening && self.unacknowledged < 2 * STRIDE;
        (stale && ready).then(|| if urgent { Instant::now() } else { self.pace.due() })
    }

    fn send(&mut self, draft: Draft) {
        self.renderer.take_if(|renderer| renderer.send(draft).is_err());
    }
}

impl Lectern {
    /// Sends `window` what a composer needs, then all else, then each change. It replaces any
    /// earlier subscriber.
    pub async fn subscribe(&self, window: impl Fn(Frame) + Send + 'static) -> Result<()> {
        let (renderer, report) = (renderer::start(window)?, self.settings().await?);
        self.with(move |hub| {
            let sessions = hub.sessions.keys().copied().collect();
            hub.viewer =
                Viewer { renderer: Some(renderer), opening: true, sessions, ..Viewer::default() };
            hub.viewer.tell(Update::Settings { report });
            hub.viewer.tell(hub.workspaces_update());
            hub.viewer.tell(Update::Layout { layout: hub.layout.clone() });
            hub.viewer.tell(hub.unsaved.warning());
            for (&workspace, backend) in &hub.backends {
                hub.viewer.tell(Update::Backend { workspace, state: backend.state.clone() });
            }
            let presented = hub.present();
            let parts = hub.take_updates(0);
            hub.viewer.send(Draft { acknowledge: true, parts });
            presented
        })
        .await
    }

    pub async fn acknowledge(&self) -> Result<()> {
        self.with(|hub| {
            if std::mem::take(&mut hub.viewer.opening) {
                hub.end_launch();
            }
            hub.viewer.unacknowledged = hub.viewer.unacknowledged.saturating_sub(STRIDE);
            Ok(())
        })
        .await
    }

    pub async fn set_focused(&self, focused: bool) -> Result<()> {
        self.with(move |hub| {
            if std::mem::replace(&mut hub.viewer.blurred, !focused) && focused {
                hub.visit_active(false);
            }
            let read = hub.layout.active.filter(|_| focused);
            read.map_or(Ok(()), |id| hub.edit_session(id, |session| session.unread = false))
        })
        .await
    }

    pub async fn load_page(
        &self,
        session: SessionId,
        parent: Parent,
        span: PageSpan,
    ) -> Result<()> {
        self.with(move |hub| {
            if hub.viewer.shown == Some(session) {
                hub.viewer.pages.push((parent, span));
            }
            Ok(())
        })
        .await
    }

    pub async fn set_open(&self, session: SessionId, key: String, open: bool) -> Result<()> {
        self.with(move |hub| {
            hub.converse(session, |conversation| {
                let keys = &mut conversation.notes.view.open;
                keys.remove(&key);
                if open {
                    if keys.len() >= OPEN_DETAILS_LIMIT {
                        keys.pop_first();
                    }
                    keys.insert(key);
                }
            })
        })
        .await
    }

    pub async fn set_place(&self, session: SessionId, place: Option<Place>) -> Result<()> {
        self.with(move |hub| hub.converse(session, |c| c.notes.view.place = place)).await
    }
}

impl Hub {
    /// Starts what would have slowed the window's first paint.
    fn end_launch(&mut self) {
        self.viewer.tell(self.attention.update());
        self.visit_active(true);
        self.app.spawn(|app| async move {
            app.environment.for_backend().await;
            app.environment.trouble().await.map_or(Ok(()), |it| Err(Code::ExecFailed.because(it)))
        });
    }

    /// Turns the window to the active session.
    pub fn present(&mut self) -> Result<()> {
        let viewer = &mut self.viewer;
        viewer.shown = self.layout.active.filter(|_| viewer.renderer.is_some());
        (viewer.blocks, viewer.pages) = Default::default();
        let Some(session) = viewer.shown else { return Ok(()) };
        self.resume_changes(session)?;
        let notes = self.conversation(session)?.notes.clone();
        let span =
            notes.view.place.map_or(PageSpan::End, |place| PageSpan::Around { id: place.block });
        self.viewer.tell(Update::Shown { session, view: notes.view });
        self.viewer.tell(Update::Queue { session, queue: notes.queue });
        self.viewer.pages.push((None, span));
        Ok(())
    }

    pub fn send_frame(&mut self) -> Result<()> {
        let mut parts = self.take_updates(SESSIONS_PER_FRAME);
        let read = self.viewer.shown.map_or(Ok(()), |session| self.add_rows(session, &mut parts));

        let viewer = &mut self.viewer;
        viewer.unacknowledged += 1;
        let bytes = |part: &Part| if let Part::Row(_, row) = part { row.len() } else { 0 };
        viewer.pace.sent(Instant::now(), parts.iter().map(bytes).max().unwrap_or(0));
        viewer.send(Draft { acknowledge: viewer.unacknowledged.is_multiple_of(STRIDE), parts });
        read
    }

    /// All but the transcript's rows. Of the stale sessions with no tab, the latest `others` go.
    fn take_updates(&mut self, others: usize) -> Vec<Part> {
        let Viewer { sessions: stale, updates, .. } = &mut self.viewer;
        let mut ids: BTreeSet<_> =
            self.layout.tabs.iter().filter_map(|id| stale.take(id)).collect();
        ids.extend(std::iter::from_fn(|| stale.pop_last()).take(others));
        let sessions: Vec<_> = ids.iter().filter_map(|id| self.sessions.get(id).cloned()).collect();
        let sessions = (!sessions.is_empty()).then_some(Update::Sessions { sessions });
        sessions.into_iter().chain(updates.drain(..)).map(Part::Ready).collect()
    }

    fn add_rows(&mut self, session: SessionId, parts: &mut Vec<Part>) -> Result<()> {
        let mut changed = std::mem::take(&mut self.viewer.blocks).0;
        for (parent, span) in std::mem::take(&mut self.viewer.pages) {
            let page = self.page(session, parent, span)?;
            changed.retain(|id, _| page.rows.iter().all(|row| row.block.id != *id));
            parts.push(Part::Page(session, page));
        }
        let transcript = &self.conversation(session)?.transcript;
        let rows = changed
            .into_iter()
            .filter_map(|(id, patch)| Some(RawRow::of(transcript.entry(id)?, patch)));
        parts.extend(rows.map(|row| Part::Row(session, row)));
        Ok(())
    }
}
