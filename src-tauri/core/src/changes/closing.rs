//! The snapshot at the end of a turn, and the block that says what the turn changed.

use lectern_files::snapshot::{ChangedFile, Snapshots, Span, Turn};
use lectern_text::markdown::unmarked;

use super::Place;
use super::ledger::{Checkout, FILES_IN_BLOCK, OpenTurn, TurnChanges};
use super::patches::reported_files;
use crate::error::Result;
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockRef, Content, Extras, Notice};
use crate::{Lectern, blocking};

const TITLE_CHARS: usize = 80;

/// What a turn changed.
struct Found {
    files: Vec<ChangedFile>,
    checkout: Option<Checkout>,
    /// Its span, or else the diff that Codex reported.
    extras: Extras,
}

impl Lectern {
    pub(super) async fn take_closing(self, id: SessionId, place: Place) -> Result<()> {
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
    pub(super) async fn turn_so_far(&self, id: SessionId, turn: &OpenTurn) -> Result<Option<Turn>> {
        let OpenTurn { before: Some(before), first_block, closing_block, shared, .. } = *turn
        else {
            return Ok(None);
        };
        let blocks = first_block..=closing_block.unwrap_or(u32::MAX);
        let patches = self.with(move |hub| hub.applied_patches(id, blocks)).await?;
        self.with_snapshots(move |store| {
            let Turn { span, checkout } = store.finish(before, &patches)?;
            Ok(Some(Turn { span: Span { shared, ..span }, checkout }))
        })
        .await
    }

    async fn compare_turn(&self, id: SessionId, turn: &OpenTurn) -> Result<Option<Found>> {
        let Some(turn) = self.turn_so_far(id, turn).await? else { return Ok(None) };
        self.with_snapshots(move |store| {
            let (files, checkout) = (store.compare(&turn.span)?.files, checkout_of(store, &turn)?);
            let extras = Extras { span: Some(turn.span), ..Extras::default() };
            Ok(Some(Found { files, checkout, extras }))
        })
        .await
    }

    async fn reported_changes(&self, id: SessionId) -> Result<Found> {
        let (root, diff) =
            self.with(move |hub| Ok((hub.root(id)?, hub.reported_diff(id)?))).await?;
        blocking(move || {
            let files = reported_files(&root, &diff).into_iter().map(|(file, _)| file).collect();
            let extras = Extras { details: vec![diff], ..Extras::default() };
            Ok(Found { files, checkout: None, extras })
        })
        .await
    }
}

impl Hub {
    fn add_closing_block(&mut self, id: SessionId, turn: OpenTurn, found: Found) -> Result<()> {
        let Found { mut files, checkout, extras } = found;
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
            checkout,
        };
        self.converse(id, |conversation| {
            let (ledger, transcript) =
                (&mut conversation.notes.changes, &mut conversation.transcript);
            ledger.last = extras.span.as_ref().map(|span| span.after);
            let block = turn.closing_block.unwrap_or_else(|| transcript.reserve());
            ledger.turns.extend((changes.count > 0).then_some(block));
            if changes.count > 0 || changes.checkout.as_ref().is_some_and(Checkout::is_notable) {
                transcript.fill(block, Content::TurnChanges { changes }, extras);
            } else if conversation.turn.is_none() {
                transcript.unreserve(block);
            }
        })?;
        self.save();
        self.prune_later();
        Ok(())
    }
}

fn checkout_of(store: &Snapshots, turn: &Turn) -> Result<Option<Checkout>> {
    let moves = store.head_moves(&turn.span)?;
    let compared = turn.checkout.as_ref().map(|span| store.compare(span)).transpose()?;
    let mut files = compared.map_or(Vec::new(), |compared| compared.files);
    let count = files.len() as u32;
    files.truncate(FILES_IN_BLOCK);
    Ok((!moves.is_empty()).then_some(Checkout { moves, files, count }))
}

impl Checkout {
    /// Whether it gets a block in a turn that changed no file itself. A mere commit does not.
    fn is_notable(&self) -> bool {
        self.count > 0 || self.moves.iter().any(|it| it.from.branch != it.to.branch)
    }
}
