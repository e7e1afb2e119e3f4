//! Hands what changed to the store's thread, on a debounce, one save at a time. A change counts as
//! unsaved until it is on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::time::{Duration, Instant};

use lectern_model::{Code, Error, Result, Schedule, ScheduleId, SessionId, Update};
use lectern_store::{Outcome, Save};

use super::events::HubEvent;
use super::{Hub, Job};

const DEBOUNCE: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_secs(3);
/// The longest that frames wait for the disk.
const FRAME_PATIENCE: Duration = Duration::from_secs(5);
/// A warning names this many sessions at most.
const NAMED_SESSIONS: usize = 3;

#[derive(Default)]
pub struct Unsaved {
    next: Changes,
    due: Option<Instant>,
    /// What the store's thread is writing.
    writing: Option<Changes>,
    /// Counts the calls of [`Hub::save`].
    requests: u64,
    /// The sessions that no save has been tried for.
    new: BTreeSet<SessionId>,
    /// Why the last save failed, and when what it left is tried again.
    trouble: Option<(Error, Instant)>,
    /// What happened to the store, if this run began by rebuilding it.
    rebuilt: Option<String>,
}

/// What one save is for.
#[derive(Default)]
struct Changes {
    /// The workspaces and the layout.
    outline: bool,
    sessions: BTreeSet<SessionId>,
    deleted: BTreeSet<SessionId>,
    schedules: BTreeMap<ScheduleId, Schedule>,
    /// Run once it is over.
    waiting: Vec<Job>,
    /// No frame goes until it is over, or until this time.
    holds_frames: Option<Instant>,
}

impl Changes {
    fn is_empty(&self) -> bool {
        !self.outline
            && self.sessions.is_empty()
            && self.deleted.is_empty()
            && self.schedules.is_empty()
    }
}

impl Unsaved {
    pub fn new(rebuilt: Option<String>) -> Self {
        Self { rebuilt, ..Self::default() }
    }

    /// When the next save begins.
    pub fn due(&self) -> Option<Instant> {
        let retry = self.trouble.as_ref().map(|(_, retry)| *retry);
        self.due.into_iter().chain(retry).min().filter(|_| self.writing.is_none())
    }

    pub fn frames_held_until(&self) -> Option<Instant> {
        self.writing.iter().chain([&self.next]).filter_map(|it| it.holds_frames).max()
    }

    pub fn requests(&self) -> u64 {
        self.requests
    }

    pub fn warning(&self) -> Update {
        let message = self.trouble().or(self.rebuilt.as_ref()).cloned();
        Update::StoreTrouble { message, is_unsaved: self.trouble.is_some() }
    }

    pub fn outline(&mut self) {
        self.next.outline = true;
        self.schedule();
    }

    pub fn session(&mut self, id: SessionId) {
        self.next.sessions.insert(id);
        self.schedule();
    }

    pub fn added(&mut self, id: SessionId) {
        self.new.insert(id);
    }

    pub fn deleted(&mut self, id: SessionId) {
        self.next.sessions.remove(&id);
        self.next.deleted.insert(id);
        self.outline();
    }

    fn schedule(&mut self) {
        self.due.get_or_insert_with(|| Instant::now() + DEBOUNCE);
    }

    fn trouble(&self) -> Option<&String> {
        self.trouble.as_ref().map(|(error, _)| &error.message)
    }
}

impl Hub {
    /// Has the next save write a session, though nothing that it can see has changed.
    pub fn touch(&mut self, id: SessionId) {
        self.unsaved.session(id);
    }

    /// Has the next save write it, in one batch with the sessions.
    pub fn save_schedule(&mut self, schedule: Schedule) {
        self.unsaved.next.schedules.insert(schedule.id, schedule);
        self.unsaved.schedule();
    }

    /// Has a save begin after this job, and does not wait for it. A flow that is waiting for this
    /// job goes on only once that save is over. If it failed, the work goes on in memory, under a
    /// warning.
    pub fn save(&mut self) {
        self.unsaved.requests += 1;
        self.unsaved.due = Some(Instant::now());
    }

    /// Like [`Self::save`], for what the user takes to be safe as soon as it shows.
    pub fn save_before_showing(&mut self) {
        self.unsaved.next.holds_frames.get_or_insert_with(|| Instant::now() + FRAME_PATIENCE);
        self.save();
    }

    /// Saves if the store has yet to hear of this session.
    pub fn save_if_new(&mut self, id: SessionId) {
        if self.unsaved.new.contains(&id) {
            self.save();
        }
    }

    /// Whether the last save left anything unsaved.
    pub fn cannot_save(&self) -> bool {
        self.unsaved.trouble.is_some()
    }

    /// Runs `job` once the save that has been asked for is over.
    pub(super) fn after_save(&mut self, job: Job) {
        self.unsaved.next.waiting.push(job);
    }

    pub(super) fn begin_save(&mut self) {
        let sessions = self.unsaved.next.sessions.clone();
        self.attempt(|hub| hub.emit(&HubEvent::Saving(sessions)));
        self.unsaved.due = None;
        let changes = take(&mut self.unsaved.next);
        if changes.is_empty() {
            return self.end_save(changes, Ok(Outcome::default()));
        }
        let mut save = Save { deleted: changes.deleted.clone(), ..Save::default() };
        save.outline =
            changes.outline.then(|| (self.layout.clone(), self.workspaces().cloned().collect()));
        save.schedules = changes.schedules.values().cloned().collect();
        for id in &changes.sessions {
            save.sessions.extend(self.sessions.get(id).cloned());
            save.contents.extend(self.conversations.get_mut(id).map(|it| (*id, it.begin_save())));
        }
        self.writer.begin(save);
        self.unsaved.writing = Some(changes);
    }

    /// Takes the outcome of a save from the store's thread, if it has one.
    pub(super) fn hear_writer(&mut self) -> Result<()> {
        if let Some(outcome) = self.writer.outcome()
            && let Some(changes) = self.unsaved.writing.take()
        {
            self.end_save(changes, outcome);
        }
        Ok(())
    }

    /// For the hub's end: waits until all is on disk, or says why it is not.
    pub(super) fn write_unsaved(&mut self) -> Result<()> {
        self.wait_for_writer();
        self.begin_save();
        self.wait_for_writer();
        self.unsaved.trouble.clone().map_or(Ok(()), |(error, _)| Err(error))
    }

    fn wait_for_writer(&mut self) {
        if let Some(changes) = self.unsaved.writing.take() {
            self.end_save(changes, self.writer.wait());
        }
    }

    fn end_save(&mut self, changes: Changes, outcome: Result<Outcome>) {
        let Changes { outline, mut sessions, deleted, mut schedules, waiting, .. } = changes;
        self.unsaved.new.retain(|id| !sessions.contains(id));
        sessions.retain(|id| self.sessions.contains_key(id));
        let (saved, trouble) = match outcome {
            Ok(Outcome { failed, left_behind }) => {
                left_behind.into_iter().for_each(|error| self.attempt(|_| Err(error)));
                let saved = sessions.iter().filter(|id| !failed.contains_key(id));
                (saved.copied().collect(), self.by_name(&failed))
            }
            Err(error) => {
                self.unsaved.next.outline |= outline;
                self.unsaved.next.deleted.extend(deleted);
                schedules.append(&mut self.unsaved.next.schedules);
                self.unsaved.next.schedules = schedules;
                (BTreeSet::new(), Some(error))
            }
        };
        self.unsaved.next.sessions.extend(sessions.difference(&saved));
        for id in sessions {
            self.conversations.entry(id).and_modify(|it| it.end_save(saved.contains(&id)));
        }
        let is_news = trouble.as_ref().map(|error| &error.message) != self.unsaved.trouble();
        self.unsaved.trouble = trouble.map(|error| (error, Instant::now() + RETRY));
        if is_news {
            tracing::warn!(is_saved = !self.cannot_save(), "the store's state changed");
            self.tell(self.unsaved.warning());
        }
        self.attempt(|hub| hub.emit(&HubEvent::SaveEnded(saved)));
        waiting.into_iter().for_each(|job| self.attempt(job));
    }

    fn by_name(&self, failed: &BTreeMap<SessionId, Error>) -> Option<Error> {
        let mut failed = failed.iter().filter_map(|(id, why)| Some((self.sessions.get(id)?, why)));
        let first = failed.next()?;
        let names = [first].into_iter().chain(failed).map(|(session, _)| match &session.title {
            Some(title) => format!("“{title}”"),
            None => format!("Session {}", session.id),
        });
        let mut names: Vec<_> = names.collect();
        let verb = if names.len() == 1 { "is" } else { "are" };
        if names.len() > NAMED_SESSIONS {
            let rest = names.drain(NAMED_SESSIONS..).count();
            names.push(format!("and {rest} more"));
        }
        Some(Code::Store.because(format!("{} {verb} not saved. {}", names.join(", "), first.1)))
    }

    /// Keeps memory in step with what is going on, not with what has been looked at.
    pub fn release_conversations(&mut self, in_use: &BTreeSet<SessionId>) {
        let shown = self.shown_sessions();
        self.conversations.retain(|id, conversation| {
            conversation.release(|block| self.clients.values().any(|it| it.awaits(*id, block)));
            [in_use, &shown, &self.unsaved.next.sessions].iter().any(|ids| ids.contains(id))
                || conversation.is_in_use()
        });
    }
}
