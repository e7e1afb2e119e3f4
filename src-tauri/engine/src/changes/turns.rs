//! A snapshot before Codex can write, and another when the turn ends.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lectern_codex::MAX_MESSAGE_CHARS;
use lectern_files::snapshot::SnapshotId;
use lectern_model::{BackendState, Notice, Result, SessionId};
use lectern_store::{Ledger, OpenTurn};

use super::{
    Tracker, added, closing, edit_ledger, ledger, lock_root, patches, settled, undo, with_snapshots,
};
use crate::hub::Phase;
use crate::hub::{Engine, Hub};
use crate::roots::{self, RootLock, Work};
use crate::transcript::NOTE;
use crate::{backend, threads};

/// A root's first snapshot reads every file, so it lets the window open first.
const WARM_UP_DELAY: Duration = Duration::from_millis(1500);
const PRUNE_DELAY: Duration = Duration::from_secs(20);
const PRUNE_GAP: Duration = Duration::from_secs(300);
/// The agent gets this many notes at most, the latest.
const UNREPORTED_LIMIT: usize = 20;

/// Keeps a note on what the user did, for the agent's next message.
pub fn tell_agent(hub: &mut Hub, id: SessionId, note: String) -> Result<()> {
    edit_ledger(hub, id, |ledger| {
        ledger.unreported.push(note);
        ledger.unreported.drain(..ledger.unreported.len().saturating_sub(UNREPORTED_LIMIT));
        // A message that is on its way lacks this note, so its arrival must clear none.
        if let Some(turn) = ledger.running() {
            turn.tells = false;
        }
    })
}

/// Returns once the root is snapshotted. Adds the notes that wait to `text`, if the turn has one.
pub async fn before_turn(engine: &Engine, id: SessionId, text: Option<&mut String>) -> Result<()> {
    let room = text.as_ref().map_or(0, |t| MAX_MESSAGE_CHARS.saturating_sub(t.chars().count()));
    learn_denials(engine, id).await?;
    engine.with(move |hub| open_turn(hub, id)).await?;
    settled(engine, id).await?;
    let tell = move |ledger: &mut Ledger| {
        let note = ledger.unreported.join("\n");
        let note = format!("{NOTE}\n{note}\n</note>");
        let tells = !ledger.unreported.is_empty() && note.len() <= room;
        ledger.running()?.tells = tells;
        tells.then_some(note)
    };
    let note = engine.with(move |hub| edit_ledger(hub, id, tell)).await?;
    if let Some((text, note)) = text.zip(note) {
        text.push_str(&note);
    }
    Ok(())
}

/// Ends the running turns, ahead of an exit. Each lock is granted after a closing snapshot.
pub fn close_turns(hub: &mut Hub) -> Result<Vec<RootLock>> {
    let open = hub.conversations().filter(|(_, c)| !c.notes.changes.open.is_empty());
    let open: Vec<_> = open.map(|(&id, _)| id).collect();
    for &id in &open {
        backend::stop(hub, hub.session(id)?.workspace)?;
        turn_ended(hub, id)?;
    }
    open.into_iter().map(|id| roots::lock(hub, id)).collect()
}

/// Apart from the snapshot, so that no root is locked while Codex is waited for.
pub async fn learn_denials(engine: &Engine, id: SessionId) -> Result<()> {
    let denied = threads::denied_paths(engine, id).await?;
    engine
        .with(move |hub| {
            let root = hub.root(id)?;
            hub.state::<Tracker>().denied.insert(root, denied);
            Ok(())
        })
        .await
}

pub(super) async fn snapshot(engine: &Engine, id: SessionId) -> Result<SnapshotId> {
    let root = engine.with(move |hub| hub.root(id)).await?;
    let folder = root.clone();
    let denied =
        engine.with(move |hub| Ok(hub.state::<Tracker>().denied.get(&folder).cloned())).await?;
    with_snapshots(engine, move |store| {
        // Until Codex has been asked, the store goes by what it was last told.
        denied.map_or(Ok(()), |denied| store.deny(&root, &denied))?;
        Ok(store.take(&root)?)
    })
    .await
}

async fn warm_up(engine: Engine, id: SessionId, root: PathBuf) -> Result<()> {
    tokio::time::sleep(WARM_UP_DELAY).await;
    let is_due = engine.with(move |hub| {
        // A short scheduled run has left its worktree by now.
        if hub.root(id)? != root {
            return Ok(false);
        }
        let backend = backend::get(hub, hub.session(id)?.workspace);
        Ok(backend.process().is_some() || matches!(backend.state(), BackendState::Starting))
    });
    // Only Codex knows what must not be copied, and this is no reason to start it.
    if !is_due.await.unwrap_or(false) {
        return Ok(());
    }
    let taken = async {
        learn_denials(&engine, id).await?;
        let _lock = lock_root(&engine, id).await?;
        snapshot(&engine, id).await
    };
    if let Err(error) = taken.await {
        // The first turn meets the same cause, and tells the user.
        tracing::info!(%error, "could not snapshot a root ahead of need");
    }
    Ok(())
}

/// A turn that Codex began straight after the last one `follows` it. It has not waited for us, so
/// it begins where that one ended, and nothing that it writes meanwhile is missed.
async fn take_opening(engine: Engine, id: SessionId, lock: RootLock, follows: bool) -> Result<()> {
    let _lock = lock.granted().await;
    let last = engine.with(move |hub| Ok(hub.conversation(id)?.notes.changes.last)).await?;
    let taken = match last.filter(|_| follows) {
        Some(last) => Ok(last),
        None => snapshot(&engine, id).await,
    };
    let folders = added::open(&engine, id).await?;
    patches::forget_reported_diff(&engine, id).await?;
    engine
        .with(move |hub| {
            hub.edit_conversation(id, |conversation| {
                let ledger = &mut conversation.notes.changes;
                // The turns ahead of this one have been closed by now.
                if let Some(turn) = ledger.open.front_mut() {
                    turn.before = taken.as_ref().ok().copied();
                    turn.folders = folders;
                    ledger.first = ledger.first.or(turn.before);
                }
                let trouble = taken.err().map(|error| error.message);
                let said = std::mem::replace(&mut ledger.trouble, trouble.clone());
                if let Some(cause) = trouble.filter(|cause| Some(cause) != said.as_ref()) {
                    let text = format!("{cause} Only Codex's own patches will be listed.");
                    conversation.transcript.notice(None, Notice::Warning { text });
                }
            })?;
            hub.save();
            Ok(())
        })
        .await
}

/// Takes up what the last launch left unfinished in a session, and prepares its root.
pub fn resume(hub: &mut Hub, id: SessionId) -> Result<()> {
    let root = hub.root(id)?;
    if !hub.state::<Tracker>().resumed.insert(id) {
        return Ok(());
    }
    if hub.state::<Tracker>().warmed.insert(root.clone()) {
        hub.engine().spawn(|engine| warm_up(engine, id, root));
        prune_later(hub);
    }
    let Ledger { open, undoing, .. } = ledger(hub, id)?.clone();
    if !open.is_empty() {
        edit_ledger(hub, id, |ledger| ledger.open.iter_mut().for_each(|t| t.late = true))?;
        reserve_closing_block(hub, id)?;
    }
    for _ in open {
        let lock = roots::lock(hub, id)?;
        hub.engine().spawn(|engine| closing::take_closing(engine, id, lock));
    }
    if undoing {
        let lock = roots::lock(hub, id)?;
        hub.engine().spawn(|engine| undo::report_cut_undo(engine, id, lock));
    }
    Ok(())
}

/// Codex has begun a turn. One of its own accord gets its snapshot only now.
pub fn turn_started(hub: &mut Hub, id: SessionId) -> Result<()> {
    open_turn(hub, id)?;
    edit_ledger(hub, id, |ledger| {
        if ledger.running().is_some_and(|turn| turn.tells) {
            ledger.unreported.clear();
        }
    })
}

/// A turn has ended. Its closing block keeps its place, whatever comes before it is ready.
pub fn turn_ended(hub: &mut Hub, id: SessionId) -> Result<()> {
    if reserve_closing_block(hub, id)? {
        let lock = roots::lock(hub, id)?;
        hub.engine().spawn(|engine| closing::take_closing(engine, id, lock));
    }
    Ok(())
}

fn open_turn(hub: &mut Hub, id: SessionId) -> Result<()> {
    resume(hub, id)?;
    let is_shared = !others_at_work(hub, id)?.is_empty();
    let opened = hub.edit_conversation(id, |conversation| {
        let ledger = &mut conversation.notes.changes;
        let turn = conversation.turn.as_ref().filter(|_| ledger.running().is_none())?;
        let follows = turn.phase == Phase::Started && !ledger.open.is_empty();
        ledger.open.push_back(OpenTurn {
            message: turn.message,
            first_block: conversation.transcript.next_id(),
            shared: is_shared,
            ..OpenTurn::default()
        });
        Some(follows)
    })?;
    if let Some(follows) = opened {
        share_root(hub, id)?;
        let lock = roots::lock(hub, id)?;
        hub.engine().spawn(|engine| take_opening(engine, id, lock, follows));
    }
    Ok(())
}

/// Notes, in the turns that other sessions are running in its root, that this one writes there too.
pub fn share_root(hub: &mut Hub, id: SessionId) -> Result<()> {
    for other in others_at_work(hub, id)? {
        edit_ledger(hub, other, |ledger| ledger.running().map(|turn| turn.shared = true))?;
    }
    Ok(())
}

fn others_at_work(hub: &Hub, id: SessionId) -> Result<BTreeSet<SessionId>> {
    let has_begun = |other| hub.session(other).is_ok_and(|it| it.place_in_line.is_none());
    let work = roots::work_in(hub, &hub.root(id)?).into_iter();
    let work = work.filter(|(other, work)| {
        *other != id && (has_begun(*other) || !matches!(work, Work::Turn | Work::Check))
    });
    Ok(work.map(|(other, _)| other).collect())
}

/// False if no turn was open.
fn reserve_closing_block(hub: &mut Hub, id: SessionId) -> Result<bool> {
    hub.edit_conversation(id, |conversation| {
        let running = conversation.notes.changes.running();
        running.map(|turn| turn.closing_block = Some(conversation.transcript.reserve())).is_some()
    })
}

pub(super) fn prune_later(hub: &mut Hub) {
    if hub.state::<Tracker>().pruned_at.is_some_and(|at| at.elapsed() < PRUNE_GAP) {
        return;
    }
    hub.state::<Tracker>().pruned_at = Some(Instant::now());
    hub.engine().spawn(|engine| async move {
        tokio::time::sleep(PRUNE_DELAY).await;
        with_snapshots(&engine, |store| Ok(store.prune()?)).await
    });
}
