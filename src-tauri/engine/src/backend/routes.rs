//! Which session each of a process's threads belongs to.

use std::collections::HashMap;

use lectern_codex::event::Event;
use lectern_codex::request::RequestId;
use lectern_model::{Parent, SessionId};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

#[derive(Default)]
pub struct Routes {
    /// A sub-agent's thread has the block that its own nest under.
    threads: HashMap<String, (SessionId, Parent)>,
    /// Events that came before their thread was known.
    strays: HashMap<String, Vec<Event>>,
    /// Threads of no session, each with the flow that reads its events.
    followed: HashMap<String, UnboundedSender<Event>>,
}

impl Routes {
    pub fn serves(&self, session: SessionId) -> bool {
        self.threads.values().any(|&route| route == (session, None))
    }

    /// Those whose own threads are loaded.
    pub fn sessions(&self) -> Vec<SessionId> {
        let own_threads = self.threads.values().filter(|(_, parent)| parent.is_none());
        own_threads.map(|(session, _)| *session).collect()
    }

    pub fn threads_of(&self, session: SessionId) -> Vec<(String, Parent)> {
        let threads = self.threads.iter().filter(|(_, (owner, _))| *owner == session);
        threads.map(|(thread, (_, parent))| (thread.clone(), *parent)).collect()
    }

    /// Stops routing a session's threads, and names them.
    pub fn release(&mut self, session: SessionId) -> Vec<String> {
        let released = self.threads.extract_if(|_, (owner, _)| *owner == session);
        released.map(|(thread, _)| thread).collect()
    }

    /// Gives the events of a thread that no session has, from now until the process ends.
    pub fn follow(&mut self, thread: String) -> UnboundedReceiver<Event> {
        let (sender, events) = unbounded_channel();
        self.strays.remove(&thread);
        self.followed.insert(thread, sender);
        events
    }

    pub fn unfollow(&mut self, thread: &str) {
        self.followed.remove(thread);
    }

    pub(super) fn follower(&self, thread: &str) -> Option<&UnboundedSender<Event>> {
        self.followed.get(thread)
    }

    pub(super) fn has_followers(&self) -> bool {
        !self.followed.is_empty()
    }

    pub(super) fn get(&self, thread: &str) -> Option<(SessionId, Parent)> {
        self.threads.get(thread).copied()
    }

    /// Gives the events that came early, or nothing if the thread has a route already.
    pub(super) fn add(&mut self, thread: &str, route: (SessionId, Parent)) -> Option<Vec<Event>> {
        if self.threads.contains_key(thread) {
            return None;
        }
        self.threads.insert(thread.to_owned(), route);
        Some(self.strays.remove(thread).unwrap_or_default())
    }

    /// Keeps an event until its thread has a route.
    pub(super) fn hold(&mut self, thread: String, event: Event) {
        self.strays.entry(thread).or_default().push(event);
    }

    pub(super) fn held(&self, thread: &str) -> &[Event] {
        self.strays.get(thread).map_or(&[], Vec::as_slice)
    }

    /// Takes the requests out of a thread's held events.
    pub(super) fn take_requests(&mut self, thread: &str) -> Vec<RequestId> {
        let id_of = |event: &Event| match event {
            Event::Request { id, .. } => Some(id.clone()),
            _ => None,
        };
        let requests = self.held(thread).iter().filter_map(id_of).collect();
        self.strays.entry(thread.to_owned()).and_modify(|all| all.retain(|it| id_of(it).is_none()));
        requests
    }
}

#[cfg(test)]
mod tests {
    use lectern_model::BlockId;

    use super::*;

    const ONE: SessionId = SessionId(1);
    const TWO: SessionId = SessionId(2);

    #[test]
    fn early_events_come_once_and_in_order_and_a_thread_keeps_its_first_route() {
        let mut routes = Routes::default();
        let early = ["first", "second"].map(|text| Event::Warning(text.into()));
        early.iter().for_each(|event| routes.hold("a".into(), event.clone()));
        routes.hold("b".into(), Event::UntrustedProject);
        assert!(routes.get("a").is_none() && routes.take_requests("a").is_empty());
        assert_eq!(routes.add("a", (ONE, None)).unwrap(), early);
        assert_eq!(routes.add("a", (TWO, None)), None);
        assert_eq!(routes.get("a"), Some((ONE, None)));
        assert_eq!((routes.held("a").len(), routes.held("b").len()), (0, 1));
    }

    #[test]
    fn a_session_is_served_by_its_own_thread_and_is_released_with_its_sub_agents() {
        let (mut routes, agent) = (Routes::default(), Some(BlockId(7)));
        routes.add("own", (ONE, None));
        routes.add("agent", (ONE, agent));
        routes.add("another's agent", (TWO, agent));
        assert!(routes.serves(ONE) && !routes.serves(TWO) && routes.sessions() == [ONE]);
        let mut released = routes.release(ONE);
        released.sort();
        assert_eq!(released, ["agent", "own"]);
        assert_eq!(routes.threads_of(ONE), []);
        assert_eq!(routes.threads_of(TWO), [("another's agent".into(), agent)]);
    }
}
