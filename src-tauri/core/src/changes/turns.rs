//! A snapshot before Codex can write, and a place in line for another when the turn ends.

use std::time::{Duration, Instant};

use lectern_codex::MAX_MESSAGE_CHARS;
use lectern_files::snapshot::SnapshotId;

use super::ledger::OpenTurn;
use super::{Ledger, NOTE, Place, live_commands};
use crate::Lectern;
use crate::backend::BackendState;
use crate::error::Result;
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::Notice;

/// A root's first snapshot reads every file, so it lets the window open first.
const WARM_UP_DELAY: Duration = Duration::from_millis(1500);
const PRUNE_DELAY: Duration = Duration::from_secs(20);
const PRUNE_GAP: Duration = Duration::from_secs(300);
/// What is not closed by then is closed at the next launch.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

impl Lectern {
    /// Returns once the root is snapshotted. Adds to `text`, if the turn has one, what was undone.
    pub(crate) async fn before_turn(&self, id: SessionId, text: Option<&mut String>) -> Result<()> {
        let room = text.as_ref().map_or(0, |t| MAX_MESSAGE_CHARS.saturating_sub(t.chars().count()));
        self.learn_denials(id).await?;
        self.with(move |hub| hub.open_turn(id)).await?;
        self.in_line(id).await?;
        let tell = move |ledger: &mut Ledger| {
            let note = ledger.untold.join("\n");
            let note = format!("{NOTE}\n{note}\n</note>");
            let tells = !ledger.untold.is_empty() && note.len() <= room;
            ledger.running()?.tells = tells;
            tells.then_some(note)
        };
        let note = self.with(move |hub| hub.edit_ledger(id, tell)).await?;
        if let Some((text, note)) = text.zip(note) {
            text.push_str(&note);
        }
        Ok(())
    }

    /// Ends the running turns and gives them their closing snapshots, ahead of an exit.
    pub(crate) async fn close_turns(&self) -> Result<()> {
        let places = self.with(|hub| {
            let open = hub.conversations.iter().filter(|(_, c)| !c.notes.changes.open.is_empty());
            let open: Vec<_> = open.map(|(&id, _)| id).collect();
            for &id in &open {
                hub.stop_backend(hub.session(id)?.workspace)?;
                hub.changes_end(id)?;
            }
            open.into_iter().map(|id| hub.join_line(id)).collect::<Result<Vec<_>>>()
        });
        let places = places.await?;
        let all = async {
            for place in places {
                place.reached().await;
            }
        };
        if tokio::time::timeout(EXIT_PATIENCE, all).await.is_err() {
            tracing::info!("a turn's closing snapshot is left to the next launch");
        }
        Ok(())
    }

    /// Apart from the snapshot, so that nothing in a root's line waits for Codex.
    async fn learn_denials(&self, id: SessionId) -> Result<()> {
        let denied = self.denied_paths(id).await?;
        self.with(move |hub| {
            hub.changes.denied.insert(hub.root(id)?, denied);
            Ok(())
        })
        .await
    }

    pub(super) async fn snapshot(&self, id: SessionId) -> Result<SnapshotId> {
        let root = self.with(move |hub| hub.root(id)).await?;
        let folder = root.clone();
        let denied = self.with(move |hub| Ok(hub.changes.denied.get(&folder).cloned())).await?;
        self.with_snapshots(move |store| {
            // Until Codex has been asked, the store goes by what it was last told.
            denied.map_or(Ok(()), |denied| store.deny(&root, &denied))?;
            Ok(store.take(&root)?)
        })
        .await
    }

    async fn warm_up(self, id: SessionId) -> Result<()> {
        tokio::time::sleep(WARM_UP_DELAY).await;
        let has_codex = self.with(move |hub| {
            let backend = hub.backend(hub.session(id)?.workspace);
            Ok(backend.process.is_some() || matches!(backend.state, BackendState::Starting))
        });
        // Only Codex knows what must not be copied, and this is no reason to start it.
        if !has_codex.await.unwrap_or(false) {
            return Ok(());
        }
        let taken = async {
            self.learn_denials(id).await?;
            let _place = self.in_line(id).await;
            self.snapshot(id).await
        };
        if let Err(error) = taken.await {
            // The first turn meets the same cause, and tells the user.
            tracing::info!(%error, "could not snapshot a root ahead of need");
        }
        Ok(())
    }

    async fn take_opening(self, id: SessionId, place: Place) -> Result<()> {
        let _place = place.reached().await;
        let taken = self.snapshot(id).await;
        self.with(move |hub| {
            hub.converse(id, |conversation| {
                let ledger = &mut conversation.notes.changes;
                // The turns ahead of this one were closed ahead of it in the line.
                if let Some(turn) = ledger.open.front_mut() {
                    turn.before = taken.as_ref().ok().copied();
                    ledger.first = ledger.first.or(turn.before);
                }
                let trouble = taken.err().map(|error| error.message);
                let said = std::mem::replace(&mut ledger.trouble, trouble.clone());
                if let Some(cause) = trouble.filter(|cause| Some(cause) != said.as_ref()) {
                    let text = format!("{cause} Only Codex's own patches will be listed.");
                    conversation.transcript.notice(None, Notice::Warning { text });
                }
            })?;
            hub.forget_reported_diff(id)?;
            hub.save();
            Ok(())
        })
        .await
    }
}

impl Hub {
    /// Takes up what the last launch left unfinished in a session, and prepares its root.
    pub fn resume_changes(&mut self, id: SessionId) -> Result<()> {
        let root = self.root(id)?;
        if !self.changes.resumed.insert(id) {
            return Ok(());
        }
        if !self.changes.lines.contains_key(&root) {
            self.join_line(id)?;
            self.app.spawn(|app| app.warm_up(id));
            self.prune_later();
        }
        let Ledger { open, undoing, .. } = self.ledger(id)?.clone();
        if !open.is_empty() {
            self.edit_ledger(id, |ledger| ledger.open.iter_mut().for_each(|t| t.late = true))?;
            self.reserve_closing_block(id)?;
        }
        for _ in open {
            let place = self.join_line(id)?;
            self.app.spawn(|app| app.take_closing(id, place));
        }
        if undoing {
            let place = self.join_line(id)?;
            self.app.spawn(|app| app.report_cut_undo(id, place));
        }
        Ok(())
    }

    /// Codex has begun a turn. One of its own accord gets its snapshot only now.
    pub fn changes_begin(&mut self, id: SessionId) -> Result<()> {
        self.open_turn(id)?;
        self.edit_ledger(id, |ledger| {
            if ledger.running().is_some_and(|turn| turn.tells) {
                ledger.untold.clear();
            }
        })
    }

    /// A turn has ended. Its closing block keeps its place, whatever comes before it is ready.
    pub fn changes_end(&mut self, id: SessionId) -> Result<()> {
        if self.reserve_closing_block(id)? {
            let place = self.join_line(id)?;
            self.app.spawn(|app| app.take_closing(id, place));
        }
        Ok(())
    }

    fn open_turn(&mut self, id: SessionId) -> Result<()> {
        self.resume_changes(id)?;
        let mut others = self.neighbours(id)?;
        others.retain(|(other, conversation)| {
            *other != id && (conversation.turn.is_some() || live_commands(conversation).count() > 0)
        });
        let others: Vec<_> = others.into_iter().map(|(other, _)| other).collect();
        let opened = self.converse(id, |conversation| {
            let ledger = &mut conversation.notes.changes;
            let turn = conversation.turn.as_ref().filter(|_| ledger.running().is_none())?;
            ledger.open.push_back(OpenTurn {
                message: turn.message,
                first_block: conversation.transcript.next_id(),
                shared: !others.is_empty(),
                ..OpenTurn::default()
            });
            Some(())
        })?;
        if opened.is_some() {
            for other in others {
                self.edit_ledger(other, |ledger| ledger.running().map(|turn| turn.shared = true))?;
            }
            let place = self.join_line(id)?;
            self.app.spawn(|app| app.take_opening(id, place));
        }
        Ok(())
    }

    /// False if no turn was open.
    fn reserve_closing_block(&mut self, id: SessionId) -> Result<bool> {
        self.converse(id, |conversation| {
            let running = conversation.notes.changes.running();
            running
                .map(|turn| turn.closing_block = Some(conversation.transcript.reserve()))
                .is_some()
        })
    }

    pub(super) fn prune_later(&mut self) {
        if self.changes.pruned_at.is_some_and(|at| at.elapsed() < PRUNE_GAP) {
            return;
        }
        self.changes.pruned_at = Some(Instant::now());
        self.app.spawn(|app| async move {
            tokio::time::sleep(PRUNE_DELAY).await;
            app.with_snapshots(|store| Ok(store.prune()?)).await
        });
    }
}
