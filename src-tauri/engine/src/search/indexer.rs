//! The thread that keeps the index. It works in short steps, and answers searches between them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use lectern_model::{BlockRef, BlockState, Code, Indexing, Result, SessionId};

use super::backlog::Backlog;
use super::index;
use super::index::{Fault, Index};
use crate::hub::Engine;

const FILE: &str = "search.sqlite";
/// How long a search waits for the index to catch up, before it answers from what there is.
const PATIENCE: Duration = Duration::from_millis(100);

pub enum Message {
    Saved(Saved),
    Forget(SessionId),
    Ask(Box<dyn FnOnce(&mut Indexer) + Send>),
}

/// What one batch changed in a session.
pub struct Saved {
    pub session: SessionId,
    pub revision: f64,
    pub blocks: Vec<(BlockRef, BlockState)>,
    /// Any of its blocks may have changed.
    pub is_rewritten: bool,
}

pub struct Indexer {
    engine: Engine,
    path: PathBuf,
    /// Every session's, as the store has them.
    revisions: BTreeMap<SessionId, f64>,
    /// Absent after a fault. Opening it again finds what it missed.
    open: Option<(Index, Backlog)>,
}

/// The thread ends when the sender is dropped.
pub fn start(
    engine: Engine,
    revisions: BTreeMap<SessionId, f64>,
) -> Result<(Sender<Message>, JoinHandle<()>)> {
    let (sender, messages) = mpsc::channel();
    let path = engine.home.data.join(FILE);
    let run = move || Indexer { engine, path, revisions, open: None }.run(&messages);
    let thread = std::thread::Builder::new().name("indexer".into()).spawn(run);
    Ok((sender, thread.map_err(|error| Code::Internal.because(error))?))
}

impl Indexer {
    fn run(mut self, messages: &Receiver<Message>) {
        loop {
            let message = match self.open.as_ref().and_then(|(_, backlog)| backlog.next(None)) {
                Some(_) => messages.try_recv(),
                None => messages.recv().map_err(|_| TryRecvError::Disconnected),
            };
            let done = match message {
                Ok(Message::Saved(saved)) => {
                    let added = self.attempt(|_, backlog| {
                        backlog.add(&saved);
                        Ok(())
                    });
                    self.revisions.insert(saved.session, saved.revision);
                    added
                }
                Ok(Message::Forget(session)) => {
                    self.revisions.remove(&session);
                    self.attempt(|index, backlog| {
                        backlog.forget(session);
                        index.forget(session)
                    })
                }
                Ok(Message::Ask(ask)) => {
                    ask(&mut self);
                    Ok(())
                }
                Err(TryRecvError::Empty) => self.attempt(|index, backlog| {
                    backlog.next(None).map_or(Ok(()), |session| backlog.step(index, session))
                }),
                Err(TryRecvError::Disconnected) => return,
            };
            // The next search tries again, and tells the user if it fails too.
            if let Err(error) = done {
                tracing::info!(%error, "the search index is behind");
            }
        }
    }

    /// Asks the index about one session or all, and says how far it is behind on them.
    pub fn answer<T>(
        &mut self,
        session: Option<SessionId>,
        ask: impl Fn(&Index) -> index::Result<T>,
    ) -> Result<(T, Option<Indexing>)> {
        self.attempt(|index, backlog| {
            let began = Instant::now();
            backlog.include_streaming(session);
            while let Some(next) = backlog.next(session).filter(|_| began.elapsed() < PATIENCE) {
                backlog.step(index, next)?;
            }
            Ok((ask(index)?, backlog.next(session).map(|_| backlog.progress())))
        })
    }

    /// Opens the index if need be. A damaged one is replaced, and `work` is done on the new one.
    fn attempt<T>(&mut self, work: impl Fn(&Index, &mut Backlog) -> index::Result<T>) -> Result<T> {
        let done = match self.attempt_once(&work) {
            Err(Fault::Damaged(cause)) => {
                tracing::warn!(cause, "rebuilding the search index");
                Index::delete(&self.path).and_then(|()| self.attempt_once(&work))
            }
            done => done,
        };
        done.map_err(|fault| {
            let path = self.path.display();
            Code::Store.because(format!("Search cannot use its index, {path}: {fault}. Check its permissions and the free space."))
        })
    }

    fn attempt_once<T>(
        &mut self,
        work: impl Fn(&Index, &mut Backlog) -> index::Result<T>,
    ) -> index::Result<T> {
        let (index, mut backlog) = match self.open.take() {
            Some(open) => open,
            None => {
                let index = Index::open(&self.path)?;
                let backlog = Backlog::of(&index, &self.revisions, self.engine.clone())?;
                (index, backlog)
            }
        };
        let result = work(&index, &mut backlog)?;
        self.open = Some((index, backlog));
        Ok(result)
    }
}
