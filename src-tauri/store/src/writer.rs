//! The thread that writes to the store, one save at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use lectern_model::{Code, Draft, Error, Result, Schedule, Session, SessionId, Workspace};

use crate::files::{write_diff, write_draft};
use crate::notes::{NotesRecord, StoredLayout};
use crate::store::{Batch, BlockWrite, Key, Store, remove_folder};

/// A copy of all that has changed.
#[derive(Default)]
pub struct Save {
    pub outline: Option<(StoredLayout, Vec<Workspace>)>,
    pub sessions: Vec<Session>,
    pub schedules: Vec<Schedule>,
    /// Of those sessions that are in use.
    pub contents: BTreeMap<SessionId, SessionSave>,
    pub deleted: BTreeSet<SessionId>,
}

pub struct SessionSave {
    pub notes: NotesRecord,
    pub blocks: Vec<BlockWrite>,
    pub diff: Option<Arc<str>>,
    pub draft: Option<Arc<Draft>>,
}

/// What went wrong in a save that was committed.
#[derive(Default)]
pub struct Outcome {
    /// The sessions whose folders could not be written.
    pub failed: BTreeMap<SessionId, Error>,
    /// Why the folders of deleted sessions are still there.
    pub left_behind: Vec<Error>,
}

pub struct Writer {
    thread: Option<(Sender<Save>, JoinHandle<()>)>,
    outcomes: Receiver<Result<Outcome>>,
}

impl Writer {
    /// `ended` is called whenever an outcome is ready.
    pub fn start(store: Arc<Store>, ended: impl Fn() + Send + 'static) -> Result<Self> {
        let ((saves, inbox), (outbox, outcomes)) = (channel(), channel());
        let run = move || {
            for save in inbox {
                let outcome = catch_unwind(AssertUnwindSafe(|| write(&store, save)));
                drop(outbox.send(outcome.unwrap_or_else(|_| Err(fault()))));
                ended();
            }
        };
        let thread = std::thread::Builder::new().name("store".into()).spawn(run);
        let thread = thread.map_err(|error| Code::Internal.because(error))?;
        Ok(Self { thread: Some((saves, thread)), outcomes })
    }

    pub fn begin(&self, save: Save) {
        // The thread lasts as long as its inbox.
        if let Some((saves, _)) = &self.thread {
            drop(saves.send(save));
        }
    }

    /// That of the save that was begun, if it is over.
    pub fn outcome(&self) -> Option<Result<Outcome>> {
        self.outcomes.try_recv().ok()
    }

    /// Waits for the save that was begun.
    pub fn wait(&self) -> Result<Outcome> {
        self.outcomes.recv().map_err(|_| fault())?
    }
}

impl Drop for Writer {
    /// Returns once the thread has let go of the store.
    fn drop(&mut self) {
        let Some((saves, thread)) = self.thread.take() else { return };
        drop(saves);
        drop(thread.join());
    }
}

fn fault() -> Error {
    Code::Internal.because("Lectern cannot save, for a fault of its own. Export what you need.")
}

fn write(store: &Store, save: Save) -> Result<Outcome> {
    store.recover()?;
    let (mut batch, mut outcome) = (Batch::default(), Outcome::default());
    if let Some((layout, workspaces)) = &save.outline {
        store.update(&mut batch, Key::Layout, layout)?;
        for workspace in workspaces {
            store.update(&mut batch, Key::Workspace(workspace.id), workspace)?;
        }
    }
    for session in &save.sessions {
        store.update(&mut batch, Key::Session(session.id), session)?;
    }
    for schedule in &save.schedules {
        store.update(&mut batch, Key::Schedule(schedule.id), schedule)?;
    }
    for (id, contents) in save.contents {
        if let Err(error) = write_contents(store, &mut batch, id, contents) {
            outcome.failed.insert(id, error);
        }
    }
    for &id in &save.deleted {
        store.remove_session(&mut batch, id)?;
    }
    store.commit(batch)?;
    let folders = save.deleted.iter().map(|&id| store.session_folder(id));
    outcome.left_behind = folders.filter_map(|folder| remove_folder(&folder).err()).collect();
    Ok(outcome)
}

/// A session's blocks, and the notes that describe them, join the batch together or not at all.
fn write_contents(store: &Store, batch: &mut Batch, id: SessionId, new: SessionSave) -> Result<()> {
    let mut own = Batch::default();
    new.blocks.into_iter().try_for_each(|block| store.put_block(&mut own, id, block))?;
    store.put_notes(&mut own, id, &new.notes)?;
    batch.append(own);
    let folder = store.session_folder(id);
    new.diff.map_or(Ok(()), |diff| write_diff(&diff, &folder))?;
    new.draft.map_or(Ok(()), |draft| write_draft(&draft, &folder))
}
