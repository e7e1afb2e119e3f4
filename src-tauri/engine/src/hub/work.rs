//! Whose each session's work is, and so how long it lives.
//!
//! Work belongs to the client whose command began it. What the engine begins by itself, such as
//! the next message of a queue, stays with the session's last owner.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lectern_model::{Activity, EndsWith, Result, Session, SessionId};
use tokio_util::sync::CancellationToken;

use super::clients::ClientId;
use super::{Engine, Hub};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Owner {
    Client(ClientId),
    Nobody,
}

#[derive(Default)]
pub struct Work {
    /// For whom the present job runs, unless that is the engine itself.
    pub(super) caller: Option<Owner>,
    pub(super) owners: HashMap<SessionId, Owner>,
    /// The clients whose work outlives them. A command of theirs can begin more after they have left.
    detached: BTreeSet<ClientId>,
    holds: BTreeMap<u64, Held>,
    last_hold: u64,
    /// This process is `serve`.
    is_served: bool,
    /// Each is a `serve` that found this engine running.
    servers: BTreeSet<ClientId>,
}

struct Held {
    session: SessionId,
    label: &'static str,
    stop: CancellationToken,
}

/// Counts as a session's work until it is dropped.
pub struct Hold {
    engine: Engine,
    id: u64,
    stop: CancellationToken,
}

impl Hold {
    /// Cancelled when the work's client has left, or the engine is told to quit.
    pub fn stopped(&self) -> CancellationToken {
        self.stop.clone()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let id = self.id;
        self.engine.post(move |hub| {
            hub.work.holds.remove(&id);
            hub.work_changed();
            Ok(())
        });
    }
}

impl Hub {
    /// For work that is no turn. Take it in the job that leads to that work, since the engine can
    /// exit in any gap. `label` says what is being done.
    pub fn hold(&mut self, session: SessionId, label: &'static str) -> Hold {
        self.claim(session);
        self.work.last_hold += 1;
        let (id, stop) = (self.work.last_hold, CancellationToken::new());
        self.work.holds.insert(id, Held { session, label, stop: stop.clone() });
        self.work_changed();
        Hold { engine: self.engine.clone(), id, stop }
    }

    pub fn holds(&self) -> impl Iterator<Item = (SessionId, &'static str)> {
        self.work.holds.values().map(|held| (held.session, held.label))
    }

    pub fn stop_holds(&self, session: SessionId) {
        let own = self.work.holds.values().filter(|held| held.session == session);
        own.for_each(|held| held.stop.cancel());
    }

    /// Gives the session to the caller, who begins work there. Work that joins other work shares
    /// its owner.
    pub fn claim(&mut self, session: SessionId) {
        if !self.session(session).is_ok_and(is_busy) {
            self.change_owner(session);
        }
    }

    /// Lets the work that the session has outlive every client.
    pub fn detach(&mut self, session: SessionId) {
        self.work.owners.insert(session, Owner::Nobody);
    }

    pub fn is_detached(&self, session: SessionId) -> bool {
        match self.work.owners.get(&session) {
            Some(Owner::Client(client)) => self.work.detached.contains(client),
            owner => owner.is_some(),
        }
    }

    /// Lets the caller's work outlive it, and says whether the caller is the window.
    pub fn detach_caller(&mut self) -> bool {
        let Some(Owner::Client(client)) = self.work.caller else { return false };
        self.work.detached.insert(client);
        self.is_local_window(client)
    }

    /// The session of the `run` that is calling.
    pub fn followed_by_caller(&self) -> Option<SessionId> {
        let Some(Owner::Client(client)) = self.work.caller else { return None };
        self.clients.get(&client).filter(|viewer| !viewer.is_window)?.shown
    }

    /// Whether work that the present job begins belongs to no client.
    pub fn is_caller_detached(&self) -> bool {
        self.work.caller == Some(Owner::Nobody)
    }

    /// The window takes on what a `run` has left running.
    pub fn ends_with(&self, session: SessionId) -> EndsWith {
        let is_run = |client| self.clients.get(client).is_some_and(|viewer| !viewer.is_window);
        match self.work.owners.get(&session) {
            _ if self.is_detached(session) => EndsWith::Nothing,
            Some(Owner::Client(client)) if is_run(client) => EndsWith::Run,
            _ if self.is_followed(session) => EndsWith::Run,
            _ => EndsWith::Window,
        }
    }

    /// Has the engine look again at whether it is needed, and whether the machine may sleep.
    pub fn work_changed(&self) {
        self.engine.work_changed.send_replace(());
    }

    pub fn serve(&mut self) {
        self.work.is_served = true;
    }

    pub fn keep_up(&mut self, client: ClientId) -> Result<()> {
        self.work.servers.insert(client);
        self.work_changed();
        Ok(())
    }

    /// Whether the engine stays up with no client and no work.
    pub fn is_served(&self) -> bool {
        self.work.is_served || self.work.servers.iter().any(|it| self.clients.contains_key(it))
    }

    /// Whether a window or a subcommand on this machine uses the engine.
    pub fn has_local_user(&self) -> bool {
        self.clients.keys().any(|&it| !self.is_remote(it) && !self.work.servers.contains(&it))
    }

    pub fn is_local_window(&self, client: ClientId) -> bool {
        self.clients.get(&client).is_some_and(|viewer| viewer.is_local_window())
    }

    /// Whether a window, here or on another machine, would hear of anything at once.
    pub fn is_window_reachable(&self) -> bool {
        self.clients.values().any(|viewer| viewer.is_window && !viewer.is_away)
    }

    /// A session has been added, or has changed from `before`.
    pub(super) fn note_work(&mut self, id: SessionId, before: Option<Session>) {
        let Some((before, now)) = before.as_ref().zip(self.sessions.get(&id)) else {
            return self.change_owner(id);
        };
        let stage = |it: &Session| {
            (it.turn_started_at, it.setting_up, it.activity, it.limit_wait, it.pursues_goal())
        };
        if stage(before) != stage(now) {
            self.work_changed();
        }
        if is_busy(now) && !is_busy(before) {
            self.change_owner(id);
        }
    }

    fn change_owner(&mut self, session: SessionId) {
        match self.work.caller {
            _ if self.holds().any(|(held, _)| held == session) => {}
            Some(caller) => _ = self.work.owners.insert(session, caller),
            // No client here can have asked for it.
            None if !self.has_local_user() => {
                self.work.owners.entry(session).or_insert(Owner::Nobody);
            }
            None => {}
        }
    }
}

fn is_busy(session: &Session) -> bool {
    session.turn_started_at.is_some() || session.setting_up || session.activity == Activity::Running
}
