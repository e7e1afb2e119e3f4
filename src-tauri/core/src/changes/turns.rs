//! A snapshot before Codex can write, another when the turn ends, and the block that closes it.

use std::time::{Duration, Instant};

use lectern_codex::MAX_MESSAGE_CHARS;
use lectern_files::snapshot::{ChangedFile, SnapshotId, Span};
use lectern_text::markdown::unmarked;

use super::ledger::{FILES_IN_BLOCK, OpenTurn, TurnChanges};
use super::patches::reported_files;
use super::{Ledger, NOTE, Place, live_commands};
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockRef, Content, Extras, Notice};
use crate::{Lectern, blocking};

/// A root's first snapshot reads every file, so it lets the window open first.
const WARM_UP_DELAY: Duration = Duration::from_millis(1500);
const PRUNE_DELAY: Duration = Duration::from_secs(20);
const PRUNE_GAP: Duration = Duration::from_secs(300);
/// What is not closed by then is closed at the next launch.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);
const TITLE_CHARS: usize = 80;

/// What a turn changed, and either its span or else the diff that Codex reported.
type Found = (Vec<ChangedFile>, Extras);

impl Lectern {
    /// Returns once the root is snapshotted. Adds to `text`, if the turn has one, what was undone.
    pub(crate) async fn before_turn(&self, id: SessionId, text: Option<&mut String>) -> Result<()> {
        let room = text.as_ref().map_or(0, |t| MAX_MESSAGE_CHARS.saturating_sub(t.chars().count()));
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

    /// Snapshots a session's root, unless it is already known to be too large.
    pub(super) async fn snapshot(&self, id: SessionId) -> Result<SnapshotId> {
        let root = self.with(move |hub| hub.snapshottable_root(id)).await?;
        let folder = root.clone();
        let taken = self.with_snapshots(move |store| Ok(store.take(&folder)?)).await;
        if let Err(error) = &taken
            && error.code == Code::RootTooLarge
        {
            let message = error.message.clone();
            self.with(move |hub| Ok(hub.changes.too_large.insert(root, message))).await?;
        }
        taken
    }

    async fn warm_up(self, id: SessionId) -> Result<()> {
        tokio::time::sleep(WARM_UP_DELAY).await;
        let _place = self.in_line(id).await;
        if let Err(error) = self.snapshot(id).await {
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

    async fn take_closing(self, id: SessionId, place: Place) -> Result<()> {
        let _place = place.reached().await;
        let oldest = self.with(move |hub| Ok(hub.ledger(id)?.open.front().cloned()));
        let Some(turn) = oldest.await? else { return Ok(()) };
        let found = match self.compare_turn(id, &turn).await {
            Ok(Some(found)) => Ok(found),
            Ok(None) => self.reported_changes(id).await,
            Err(error) => {
                let text = format!("{error} This turn's changes cannot be undone.");
                let warning = Notice::Warning { text };
                self.with(move |hub| hub.converse(id, |c| c.transcript.notice(None, warning)))
                    .await?;
                self.reported_changes(id).await
            }
        };
        self.with(move |hub| {
            hub.edit_ledger(id, |ledger| ledger.open.pop_front())?;
            hub.add_closing_block(id, turn, found?)
        })
        .await
    }

    /// An open turn up to this moment, if it began with a snapshot.
    pub(super) async fn span_so_far(&self, id: SessionId, turn: &OpenTurn) -> Result<Option<Span>> {
        let OpenTurn { before: Some(before), first_block, closing_block, shared, .. } = *turn
        else {
            return Ok(None);
        };
        let blocks = first_block..=closing_block.unwrap_or(u32::MAX);
        let patches = self.with(move |hub| hub.applied_patches(id, blocks)).await?;
        self.with_snapshots(move |store| {
            Ok(Some(Span { shared, ..store.finish(before, &patches)? }))
        })
        .await
    }

    async fn compare_turn(&self, id: SessionId, turn: &OpenTurn) -> Result<Option<Found>> {
        let Some(span) = self.span_so_far(id, turn).await? else { return Ok(None) };
        self.with_snapshots(move |store| {
            let files = store.compare(&span)?.files;
            Ok(Some((files, Extras { span: Some(span), ..Extras::default() })))
        })
        .await
    }

    async fn reported_changes(&self, id: SessionId) -> Result<Found> {
        let (root, diff) =
            self.with(move |hub| Ok((hub.root(id)?, hub.reported_diff(id)?))).await?;
        blocking(move || {
            let files = reported_files(&root, &diff).into_iter().map(|(file, _)| file).collect();
            Ok((files, Extras { details: vec![diff], ..Extras::default() }))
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

    fn add_closing_block(&mut self, id: SessionId, turn: OpenTurn, found: Found) -> Result<()> {
        let (mut files, extras) = found;
        let message = turn.message.map(|block| BlockRef { session: id, parent: None, id: block });
        let text = message.map(|at| self.entry(at)).transpose()?.map(|entry| unmarked(&entry.text));
        let line = text.as_ref().and_then(|text| text.trim_start().lines().next());
        let changes = TurnChanges {
            title: line.map(|line| line.chars().take(TITLE_CHARS).collect()),
            count: files.len() as u32,
            added: files.iter().map(|file| file.added).sum(),
            removed: files.iter().map(|file| file.removed).sum(),
            files: files.drain(..).take(FILES_IN_BLOCK).collect(),
            shared: turn.shared,
            late: turn.late,
            patches_only: extras.span.is_none(),
        };
        self.converse(id, |conversation| {
            let (ledger, transcript) =
                (&mut conversation.notes.changes, &mut conversation.transcript);
            ledger.last = extras.span.as_ref().map(|span| span.after);
            let block = turn.closing_block.unwrap_or_else(|| transcript.reserve());
            if changes.count > 0 {
                ledger.turns.push(block);
                transcript.fill(block, Content::TurnChanges { changes }, extras);
            } else if conversation.turn.is_none() {
                transcript.unreserve(block);
            }
        })?;
        self.save();
        self.prune_later();
        Ok(())
    }

    fn snapshottable_root(&self, id: SessionId) -> Result<std::path::PathBuf> {
        let root = self.root(id)?;
        match self.changes.too_large.get(&root) {
            Some(message) => Err(Code::RootTooLarge.because(message)),
            None => Ok(root),
        }
    }

    fn prune_later(&mut self) {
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
