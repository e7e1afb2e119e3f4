//! The snapshot at the end of a turn, and the block that says what the turn changed.

use lectern_config::blocking;
use lectern_files::snapshot::{ChangedFile, Snapshots, Span, Turn};
use lectern_model::{
    BlockId, BlockRef, Checkout, Content, Extras, Notice, Result, SessionId, TurnChanges,
};
use lectern_store::OpenTurn;
use lectern_text::markdown::unmarked;

use super::patches::reported_files;
use super::{FILES_IN_BLOCK, added, edit_ledger, ledger, patches, turns, with_snapshots};
use crate::hub::{Engine, Hub};
use crate::roots::RootLock;

const TITLE_CHARS: usize = 80;

/// What a turn changed.
struct Found {
    files: Vec<ChangedFile>,
    checkout: Option<Checkout>,
    /// Its span, or else the diff that Codex reported.
    extras: Extras,
}

pub(super) async fn take_closing(engine: Engine, id: SessionId, lock: RootLock) -> Result<()> {
    let _lock = lock.granted().await;
    let oldest = engine.with(move |hub| Ok(ledger(hub, id)?.open.front().cloned()));
    let Some(turn) = oldest.await? else { return Ok(()) };
    let found = match compare_turn(&engine, id, &turn).await {
        Ok(Some(found)) => Ok(found),
        Ok(None) => reported_changes(&engine, id).await,
        Err(error) => {
            let text = format!("{error} This turn's changes cannot be undone.");
            let warning = Notice::Warning { text };
            engine
                .with(move |hub| hub.edit_conversation(id, |c| c.transcript.notice(None, warning)))
                .await?;
            reported_changes(&engine, id).await
        }
    };
    let title = title(&engine, id, &turn).await;
    let elsewhere = added::close(&engine, id, &turn).await?;
    engine
        .with(move |hub| {
            edit_ledger(hub, id, |ledger| ledger.open.pop_front())?;
            add_closing_block(hub, id, turn, title, found?, elsewhere)
        })
        .await
}

/// The start of a turn's message. A turn whose message is lost is closed without one.
async fn title(engine: &Engine, session: SessionId, turn: &OpenTurn) -> Option<String> {
    let message = engine.entry(BlockRef { session, parent: None, id: turn.message? }).await.ok()?;
    let text = unmarked(&message.text);
    Some(text.trim_start().lines().next()?.chars().take(TITLE_CHARS).collect())
}

/// An open turn up to this moment, if it began with a snapshot.
pub(super) async fn turn_so_far(
    engine: &Engine,
    id: SessionId,
    turn: &OpenTurn,
) -> Result<Option<Turn>> {
    let OpenTurn { before: Some(before), first_block, closing_block, shared, .. } = *turn else {
        return Ok(None);
    };
    let blocks = first_block..=closing_block.unwrap_or(BlockId::MAX);
    let patches = patches::applied_patches(engine, id, blocks).await?;
    with_snapshots(engine, move |store| {
        let Turn { span, checkout } = store.finish(before, &patches)?;
        Ok(Some(Turn { span: Span { shared, ..span }, checkout }))
    })
    .await
}

async fn compare_turn(engine: &Engine, id: SessionId, turn: &OpenTurn) -> Result<Option<Found>> {
    let Some(turn) = turn_so_far(engine, id, turn).await? else { return Ok(None) };
    with_snapshots(engine, move |store| {
        let (files, checkout) = (store.compare(&turn.span)?.files, checkout_of(store, &turn)?);
        let extras = Extras { span: Some(turn.span), ..Extras::default() };
        Ok(Some(Found { files, checkout, extras }))
    })
    .await
}

async fn reported_changes(engine: &Engine, id: SessionId) -> Result<Found> {
    let root = engine.with(move |hub| hub.root(id)).await?;
    let diff = patches::reported_diff(engine, id).await?;
    blocking(move || {
        let files = reported_files(&root, &diff).into_iter().map(|(file, _)| file).collect();
        let extras = Extras { details: vec![diff], ..Extras::default() };
        Ok(Found { files, checkout: None, extras })
    })
    .await
}

fn add_closing_block(
    hub: &mut Hub,
    id: SessionId,
    turn: OpenTurn,
    title: Option<String>,
    found: Found,
    elsewhere: Vec<(Content, Extras)>,
) -> Result<()> {
    let Found { mut files, checkout, extras } = found;
    let changes = TurnChanges {
        title,
        count: files.len() as u32,
        added: files.iter().map(|file| file.added).sum(),
        removed: files.iter().map(|file| file.removed).sum(),
        files: files.drain(..).take(FILES_IN_BLOCK).collect(),
        shared: turn.shared,
        late: turn.late,
        patches_only: extras.span.is_none(),
        checkout,
        folder: None,
    };
    if changes.count > 0 {
        super::size::measure(hub, id, extras.span.as_ref().map(|span| span.after));
    }
    hub.edit_conversation(id, |conversation| {
        let (ledger, transcript) = (&mut conversation.notes.changes, &mut conversation.transcript);
        ledger.last = extras.span.as_ref().map(|span| span.after);
        let block = turn.closing_block.unwrap_or_else(|| transcript.reserve());
        ledger.turns.extend((changes.count > 0).then_some(block));
        let has_own = changes.count > 0;
        if !has_own && changes.checkout.as_ref().is_some_and(|checkout| checkout.count > 0) {
            ledger.other_change = Some(block);
        }
        if has_own || changes.checkout.as_ref().is_some_and(Checkout::is_notable) {
            transcript.fill(block, Content::TurnChanges { changes }, extras);
        } else if conversation.turn.is_none() {
            transcript.unreserve(block);
        }
        for (content, extras) in elsewhere {
            let block = transcript.reserve();
            transcript.fill(block, content, extras);
            if !has_own {
                ledger.other_change = Some(block);
            }
        }
    })?;
    hub.save_before_showing();
    turns::prune_later(hub);
    Ok(())
}

fn checkout_of(store: &Snapshots, turn: &Turn) -> Result<Option<Checkout>> {
    let moves = store.head_moves(&turn.span)?;
    let compared = turn.checkout.as_ref().map(|span| store.compare(span)).transpose()?;
    let mut files = compared.map_or(Vec::new(), |compared| compared.files);
    let count = files.len() as u32;
    files.truncate(FILES_IN_BLOCK);
    Ok((!moves.is_empty()).then_some(Checkout { moves, files, count }))
}
