//! Removes what runs leave behind, and never work that only their worktrees have.

use lectern_config::blocking;
use lectern_git::worktree::{self, Leftovers};
use lectern_model::{
    Activity, BlockId, Notice, Result, RunOutcome, Schedule, ScheduleId, Session, SessionId,
    WorkspaceId,
};
use lectern_store::Ledger;

use super::state;
use crate::hub::{Engine, Hub};
use crate::{changes, composer, indexes, runs, sessions, threads, worktrees};

/// The entries of a history that are kept whatever they hold.
const KEPT: usize = 30;
/// With this many more that cannot be dropped, a schedule pauses instead of filling the disk.
const MOST_OVERDUE: usize = 30;

/// Says whether a run changed anything. If not, its worktree goes, and its session moves to the
/// workspace's folder, where the links of its answer still lead somewhere.
pub async fn tidy(engine: &Engine, session: SessionId, outcome: RunOutcome) -> Result<bool> {
    changes::settled(engine, session).await?;
    let look = engine.with(move |hub| {
        Ok((changes::ledger(hub, session)?.clone(), hub.session(session)?.worktree.clone()))
    });
    let (ledger, worktree) = look.await?;
    let has_changed = ledger.latest_change().is_some();
    let Some(worktree) = worktree.filter(|_| !has_changed) else { return Ok(has_changed) };
    let Some(left) = worktrees::worktree_leftovers(engine, session).await? else {
        return Ok(false);
    };
    // What is uncommitted is the set-up command's, unless it came after the turn's last snapshot, as
    // from a sub-agent, a command that outlasted the turn, or the user after a crash.
    let last = Vec::from_iter(ledger.last.filter(|_| outcome != RunOutcome::Interrupted));
    if has_commits(&left)
        || (!left.uncommitted.is_empty() && changes::have_changed(engine, session, last).await?)
        || names_any(engine, session, &left.ignored).await?
    {
        return Ok(true);
    }
    // Retry, an answer or the next message would otherwise do its task in the user's own folder.
    let goes_on = engine.with(move |hub| {
        let has_asked = hub.session(session)?.activity == Activity::Waiting;
        Ok(has_asked || state::is_taken_over(hub, session))
    });
    if goes_on.await? || matches!(outcome, RunOutcome::Failed | RunOutcome::OverBudget) {
        return Ok(false);
    }
    worktrees::remove_worktree(engine, session, left).await?;
    let root = worktree.root.clone();
    engine
        .with(move |hub| {
            indexes::drop_index(hub, &root);
            hub.edit_session(session, |it| {
                (it.worktree, it.hindrance, it.setup_unfinished) = (None, None, false);
            })?;
            let folder = hub.root(session)?;
            hub.edit_conversation(session, |it| {
                it.notes.changes = Ledger::default();
                it.transcript.move_to(folder);
                it.transcript.notice(None, Notice::WorktreeRemoved);
            })?;
            hub.root_changed(session)
        })
        .await?;
    changes::forget_root(engine, worktree.root).await.map(|()| false)
}

/// Whether a run's prompt or answer names one of these ignored files or folders. That tells a report
/// that it was asked for from the caches that any build leaves.
async fn names_any(engine: &Engine, session: SessionId, ignored: &[String]) -> Result<bool> {
    let look = engine.with(move |hub| {
        let last = hub.conversation(session)?.transcript.next_id().previous();
        let schedule = hub.session(session)?.schedule.and_then(|id| state::get(hub, id).ok());
        Ok((schedule.map(|it| it.plan.prompt.clone()).unwrap_or_default(), last))
    });
    let (prompt, last) = look.await?;
    let answer = runs::last_answer(engine, session, BlockId(1)..=last).await?;
    let mut names = ignored.iter().filter_map(|path| path.split_inclusive('/').next_back());
    Ok(names.any(|name| has_name(&prompt, name) || has_name(&answer, name)))
}

/// Whether `text` has a file's or folder's name, and not just a longer one.
fn has_name(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], text[at + name.len()..].trim_start_matches('.'));
        !before.ends_with(char::is_alphanumeric)
            && (name.ends_with('/') || !after.starts_with(char::is_alphanumeric))
    })
}

/// Removes an untouched worktree on `branch` that never reached its session.
pub async fn remove_orphan(engine: &Engine, workspace: WorkspaceId, branch: String) -> Result<()> {
    let own = branch.clone();
    let look = engine.with(move |hub| {
        let is_known = hub.sessions().flat_map(|it| &it.worktree).any(|it| it.branch == own);
        Ok((is_known, hub.workspace(workspace)?.path.clone()))
    });
    let (false, folder) = look.await? else { return Ok(()) };
    let (git, parent) = (engine.environment.git(folder).await, worktrees::parent_folder(engine));
    blocking(move || {
        let all = worktree::worktrees_under(&git, &parent)?;
        let Some(orphan) = all.into_iter().find(|it| it.branch == branch) else { return Ok(()) };
        let left = orphan.leftovers(&git)?;
        if left.uncommitted.is_empty() && !has_commits(&left) {
            orphan.remove(&git, &left)?;
        }
        Ok(())
    })
    .await
}

/// Drops the oldest entries of a history, with their sessions. Gives a reason to pause, if too many
/// have to stay.
pub async fn prune(engine: &Engine, id: ScheduleId) -> Result<Option<String>> {
    let Schedule { workspace, runs: mut old, .. } =
        engine.with(move |hub| state::get(hub, id).cloned()).await?;
    old.truncate(old.len().saturating_sub(KEPT));
    let mut staying = 0;
    for run in old {
        // Git can outlive a killed engine, and finish a worktree after the next one has looked.
        if let Some(branch) = run.branch.clone().filter(|_| run.outcome == RunOutcome::Interrupted)
        {
            remove_orphan(engine, workspace, branch).await?;
        }
        let is_dropped = match run.session {
            Some(session) => {
                drop_session(engine, id, session, run.changed).await.unwrap_or_else(|error| {
                    tracing::info!(%session, %error, "an old run is kept");
                    false
                })
            }
            None => true,
        };
        if is_dropped {
            engine
                .with(move |hub| state::edit(hub, id, |it| it.runs.retain(|it| *it != run)))
                .await?;
        } else {
            staying += 1;
        }
    }
    Ok((staying >= MOST_OVERDUE).then(|| {
        format!("{staying} old runs hold work that has not been landed. Land or remove some.")
    }))
}

/// Says whether the history can do without it. A session that the user has made their own stays.
async fn drop_session(
    engine: &Engine,
    id: ScheduleId,
    session: SessionId,
    has_changed: bool,
) -> Result<bool> {
    let look = move |hub: &mut Hub| {
        let own = hub.session(session).ok().filter(|it| it.schedule == Some(id) && !it.pinned);
        Ok((own.cloned(), hub.is_working(session) || hub.open_sessions().contains(&session)))
    };
    let (Some(own), is_in_use) = engine.with(look).await? else { return Ok(true) };
    // Its changes may be to ignored files, which git does not count as work.
    if is_in_use || (own.unread && own.worktree.is_some() && (has_changed || own.changed.is_some()))
    {
        return Ok(false);
    }
    let left = match own.worktree {
        Some(_) => worktrees::worktree_leftovers(engine, session).await?,
        None => None,
    };
    let holds_work = match &left {
        Some(left) => has_commits(left) || !left.unlanded.is_empty(),
        // A fork is open in its worktree.
        None => own.worktree.is_some() && threads::check_root(engine, session).await.is_ok(),
    };
    if holds_work {
        return Ok(false);
    }
    if is_taken_up(engine, session).await? {
        engine.with(move |hub| hub.edit_session(session, |it| it.schedule = None)).await?;
        return Ok(true);
    }
    if let Some(left) = left {
        worktrees::remove_worktree(engine, session, left).await?;
    }
    delete(engine, own).await.map(|()| true)
}

/// Whether the user has begun a message or a review there, or has gone on with its thread in
/// another program.
async fn is_taken_up(engine: &Engine, session: SessionId) -> Result<bool> {
    let draft = composer::draft(engine, session).await?;
    threads::visit(engine.clone(), session, false).await?;
    let is_used = engine.with(move |hub| {
        let notes = &hub.conversation(session)?.notes;
        Ok(notes.is_shared || !notes.changes.comments.is_empty())
    });
    Ok(is_used.await? || !draft.text.trim().is_empty() || !draft.images.is_empty())
}

/// With Codex's thread and the snapshots, which would otherwise pile up.
async fn delete(engine: &Engine, Session { id, worktree, .. }: Session) -> Result<()> {
    match threads::delete_thread(engine, id).await {
        Ok(()) => engine.with(move |hub| hub.edit_session(id, |it| it.thread = None)).await?,
        Err(error) => tracing::info!(session = %id, %error, "Codex keeps an old run's thread"),
    }
    sessions::delete_session(engine, id).await?;
    match worktree {
        Some(worktree) => changes::forget_root(engine, worktree.root).await,
        None => Ok(()),
    }
}

fn has_commits(left: &Leftovers) -> bool {
    [&left.unmerged, &left.detached, &left.in_submodules].iter().any(|it| !it.is_empty())
}

#[test]
fn a_name_is_not_found_inside_another() {
    assert!(has_name("I wrote `.env`.", ".env") && has_name("See web/dist/a.js", "dist/"));
    assert!(!has_name("process.env and .env.example", ".env") && !has_name("redist/", "dist/"));
}
