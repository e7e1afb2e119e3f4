//! Makes one stream for the page out of every host's frames.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use lectern_model::{
    HostId, Layout, Notification, Part, RawFrame, Session, SessionId, Update, WorkspaceId,
};
use tokio::sync::mpsc::UnboundedSender;

use super::lists::Lists;
use super::memory::Memory;
use super::transcript::session_of;
use crate::screen::{Host, Screen, ScreenUpdate, WindowUpdate};

/// More would hold up the keys of a window that has just opened.
const SESSIONS_PER_FRAME: usize = 500;

/// What a frame asks of the rest of the window.
pub enum HostEvent {
    Notify(Notification),
    /// Sessions that have a tab, or had one, no longer exist, or their workspace was removed.
    Gone(Vec<SessionId>),
    /// A remote host has no workspace left.
    Emptied(HostId),
    /// A host is back, while a folder that was opened from memory is still on show.
    Confirm(Unconfirmed),
}

/// A folder that was opened from memory. Its host may no longer have it.
pub struct Unconfirmed {
    pub url: String,
    pub session: SessionId,
    /// The host has another store now, so its ids say nothing.
    pub is_replaced: bool,
}

pub struct Merger {
    screen: Screen,
    events: UnboundedSender<HostEvent>,
    stage: Stage,
    /// What goes with the page's first frame.
    early: Vec<ScreenUpdate>,
    /// The host of each frame that the page has yet to acknowledge.
    unacknowledged: VecDeque<HostId>,
    layout: Layout,
    /// The host whose rows fit the transcript that the page has.
    live: Option<HostId>,
    /// Whether the page has a transcript of the active session, if only a remembered one.
    is_presented: bool,
    lists: Lists,
    remotes: BTreeMap<HostId, (Host, Arc<Memory>)>,
}

/// How far the page has come. No remote host holds up its first frame, which is the local engine's.
#[derive(PartialEq)]
enum Stage {
    Blank,
    Opening,
    Open,
}

impl Merger {
    pub fn new(screen: Screen, events: UnboundedSender<HostEvent>, layout: Layout) -> Self {
        Self {
            screen,
            events,
            layout,
            stage: Stage::Blank,
            early: Vec::new(),
            unacknowledged: VecDeque::new(),
            live: None,
            is_presented: false,
            lists: Lists::default(),
            remotes: BTreeMap::new(),
        }
    }

    /// A new page is about to be attached.
    pub fn begin_again(&mut self) {
        (self.stage, self.live, self.is_presented) = (Stage::Blank, None, false);
        self.unacknowledged.clear();
    }

    pub fn is_open(&self) -> bool {
        self.stage == Stage::Open
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn workspaces(&self) -> Vec<WorkspaceId> {
        let listed = self.lists.all().flat_map(|update| match update {
            Update::Workspaces { workspaces } => &workspaces[..],
            _ => &[],
        });
        listed.map(|workspace| workspace.id).collect()
    }

    /// Its ids are the window's.
    pub fn show(&mut self, host: HostId, RawFrame { number, acknowledge, parts }: RawFrame) {
        self.notice_losses(host, &parts);
        let mut shown = Vec::new();
        if host.is_local() && number == 0 && self.stage == Stage::Blank {
            self.stage = Stage::Opening;
            shown.extend(self.introduce());
        }
        // An engine tells its other lists again by itself, but this one only if it has used it.
        if number == 0 && !host.is_local() {
            shown.extend(self.admit(host, Part::Update(Update::Askpass { requests: Vec::new() })));
        }
        shown.extend(parts.into_iter().filter_map(|part| self.admit(host, part)));
        if self.stage == Stage::Open || (self.stage == Stage::Opening && host.is_local()) {
            self.unacknowledged.extend(acknowledge.then_some(host));
            self.screen.show(RawFrame { number, acknowledge, parts: shown });
        }
    }

    /// Gives the host that the page's acknowledgement is for, and whether that opened the page.
    pub fn acknowledge(&mut self) -> (HostId, bool) {
        let opens = self.stage == Stage::Opening;
        if opens {
            self.stage = Stage::Open;
            for (_, memory) in self.remotes.values() {
                let all: Vec<Session> =
                    memory.outline.read(|it| it.sessions.values().cloned().collect());
                for sessions in all.chunks(SESSIONS_PER_FRAME).map(<[_]>::to_vec) {
                    self.tell(vec![Part::Update(Update::Sessions { sessions })]);
                }
            }
        }
        (self.unacknowledged.pop_front().unwrap_or(HostId::LOCAL), opens)
    }

    /// Gives the one before.
    pub fn set_layout(&mut self, layout: Layout) -> Layout {
        if layout.active != self.layout.active {
            self.is_presented = false;
            // The local engine's frames keep step with the tabs, and a remote one's lag behind.
            let is_local = layout.active.is_none_or(|active| active.host().is_local());
            self.live.take_if(|live| !(is_local && live.is_local()));
            // The local engine tells the page of the rest, after the sessions that it names.
            if !is_local {
                self.tell(vec![Part::Update(Update::Layout { layout: layout.clone() })]);
            }
        }
        std::mem::replace(&mut self.layout, layout)
    }

    /// Gives the page what is remembered of a session, if it is the active one and shows nothing.
    pub fn present_remembered(&mut self, session: SessionId) {
        let is_wanted = self.layout.active == Some(session) && !self.is_presented;
        let Some((_, memory)) = self.remotes.get(&session.host()) else { return };
        if is_wanted && self.stage == Stage::Open {
            let parts = memory.transcript(session).read(|it| it.presented(session));
            self.is_presented = true;
            self.tell(parts);
        }
    }

    /// Lists a remote host, or says how it is now.
    pub fn set_host(&mut self, host: Host, memory: &Arc<Memory>) {
        let id = host.id;
        if self.remotes.insert(id, (host, memory.clone())).is_none() {
            let mut update = Update::Workspaces { workspaces: memory.workspaces() };
            self.lists.merge(id, &mut update);
            self.tell(vec![Part::Update(update)]);
        }
        if self.stage != Stage::Blank {
            self.tell_hosts();
        }
    }

    pub fn remove_host(&mut self, host: HostId) {
        if self.remotes.remove(&host).is_some() {
            let left = self.lists.forget(host);
            self.tell(left.into_iter().map(Part::Update).collect());
            self.tell_hosts();
        }
    }

    /// Sends the page parts that are no host's frame.
    pub fn tell(&self, parts: Vec<Part>) {
        if self.stage != Stage::Blank && !parts.is_empty() {
            self.screen.show(RawFrame { number: 1, acknowledge: false, parts });
        }
    }

    /// Unlike the screen, this waits for a page.
    pub fn tell_page(&mut self, update: ScreenUpdate) {
        match self.stage {
            Stage::Blank => self.early.push(update),
            Stage::Opening | Stage::Open => self.screen.send(update),
        }
    }

    /// What the first frame needs of the remote hosts.
    fn introduce(&mut self) -> Option<Part> {
        self.early.drain(..).for_each(|update| self.screen.send(update));
        if self.remotes.is_empty() {
            return None;
        }
        self.tell_hosts();
        let sessions = self.layout.tabs.iter().filter_map(|tab| {
            let (_, memory) = self.remotes.get(&tab.host())?;
            memory.outline.read(|it| it.sessions.get(tab).cloned())
        });
        Some(Part::Update(Update::Sessions { sessions: sessions.collect() }))
    }

    pub fn emit(&self, event: HostEvent) {
        // Nobody listens only once the window is closing.
        self.events.send(event).ok();
    }

    /// All in one event, since an engine refuses a layout that still names any of them.
    fn notice_losses(&self, host: HostId, parts: &[Part]) {
        let workspace_of = |session: SessionId| {
            let (_, memory) = self.remotes.get(&host)?;
            memory.outline.read(|it| Some(it.sessions.get(&session)?.workspace))
        };
        let ends = |part: &Part, tab: SessionId| match part {
            Part::Update(Update::Deleted { session }) => *session == tab,
            Part::Update(Update::Workspaces { workspaces }) => {
                workspace_of(tab).is_some_and(|own| workspaces.iter().all(|it| it.id != own))
            }
            _ => false,
        };
        let named = self.layout.tabs.iter().chain(&self.layout.hidden).copied();
        let gone = Vec::from_iter(named.filter(|&tab| parts.iter().any(|part| ends(part, tab))));
        if !gone.is_empty() {
            self.emit(HostEvent::Gone(gone));
        }
    }

    fn tell_hosts(&self) {
        let hosts = self.remotes.values().map(|(host, _)| host.clone()).collect();
        self.screen.tell(WindowUpdate::Hosts { hosts });
    }

    /// A part as the page should get it, if it should.
    fn admit(&mut self, host: HostId, mut part: Part) -> Option<Part> {
        if let Some(session) = session_of(&part) {
            return self.follows(host, session, &part).then_some(part);
        }
        let Part::Update(update) = &mut part else { return Some(part) };
        if !host.is_local() {
            name_host(update, &self.remotes.get(&host)?.0.name);
        }
        let event = match update {
            Update::Layout { .. } if !host.is_local() => return None,
            Update::Layout { layout } if !self.remotes.is_empty() => {
                layout.clone_from(&self.layout);
                None
            }
            Update::Notify { notification } => Some(HostEvent::Notify(notification.clone())),
            Update::Workspaces { workspaces } if workspaces.is_empty() && !host.is_local() => {
                Some(HostEvent::Emptied(host))
            }
            _ => None,
        };
        event.into_iter().for_each(|event| self.emit(event));
        self.lists.merge(host, update);
        Some(part)
    }

    /// The page holds one transcript, so it must not get one that a host sent too late.
    fn follows(&mut self, host: HostId, session: SessionId, part: &Part) -> bool {
        if let Part::Update(Update::Shown { .. }) = part {
            let active = self.layout.active;
            let is_wanted = match host.is_local() {
                true => active.is_none_or(|active| active.host().is_local()),
                false => active == Some(session) && self.stage == Stage::Open,
            };
            if !is_wanted {
                self.live.take_if(|live| *live == host);
                return false;
            }
            (self.live, self.is_presented) = (Some(host), false);
        }
        let is_live = self.live == Some(host);
        self.is_presented |= is_live && matches!(part, Part::Page(..));
        is_live
    }
}

/// What a remote host says in words must not pass for this machine's.
fn name_host(update: &mut Update, name: &str) {
    let words = match update {
        Update::Toast { message } => Some(message),
        Update::Notify { notification } => Some(&mut notification.title),
        Update::StoreTrouble { message, is_unsaved } => {
            // Quitting loses nothing there.
            *is_unsaved = false;
            message.as_mut()
        }
        _ => None,
    };
    if let Some(words) = words {
        *words = format!("{name}: {words}");
    }
}
