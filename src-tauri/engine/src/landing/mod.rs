//! Passes work between a worktree and its workspace: landing, updating, and undoing either. Each
//! is a preview, and then exactly that.

mod conflicts;
mod overview;

use std::path::Path;

pub use conflicts::{conflict_lines, conflicts, resolve_conflicts, settle_conflict};
use lectern_config::blocking;
use lectern_files::snapshot::{SnapshotId, Span};
use lectern_git::Git;
use lectern_git::worktree::{ApplyPlan, Summary, Transfer};
use lectern_model::{
    Cancellable, Code, Error, Landing, Notice, Operation, OperationKind, Result, SessionId,
    WorkspaceId,
};
use lectern_text::diff::DiffLine;
use lectern_text::markdown::fenced;
use lectern_text::{ansi, diff};
pub use overview::{discard_worktree, inspect_worktree, list_worktrees, worktree_standings};

use crate::hub::{Engine, Hub};
use crate::worktrees::{denials, denied_in, worktree_and_git, worktree_of};
use crate::{cancelling, changes, committing, progress, roots, threads, turns};

const KEPT_LANDINGS: usize = 20;
/// How much of the end of a hook's output the agent is sent.
const SENT_LINES: usize = 200;

#[derive(Default)]
struct Previews {
    /// How many have been asked for. A slow one must not replace one that was asked for later.
    asked: u64,
    /// The one that the window shows.
    last: Option<(SessionId, ApplyPlan)>,
}

pub async fn preview_apply(engine: &Engine, session: SessionId) -> Result<ApplyPlan> {
    preview_transfer(engine, session, Transfer::Loose).await
}

/// Changes nothing.
pub async fn preview_transfer(
    engine: &Engine,
    session: SessionId,
    transfer: Transfer,
) -> Result<ApplyPlan> {
    let number = engine.with(|hub| {
        let Previews { asked, .. } = hub.state();
        *asked += 1;
        Ok(*asked)
    });
    let number = number.await?;
    let (worktree, workspace) = worktree_and_git(engine, session).await?;
    threads::check_root(engine, session).await?;
    let is_denied = withheld(engine, session, transfer).await?;
    let plan = blocking(move || Ok(worktree.plan_transfer(&workspace, transfer, &is_denied)?));
    let plan = plan.await?;
    engine
        .with(move |hub| {
            let Previews { asked, last } = hub.state();
            if *asked == number {
                *last = Some((session, plan.clone()));
            }
            Ok(plan)
        })
        .await
}

/// The diff of one of the last preview's files.
pub async fn incoming_lines(
    engine: &Engine,
    session: SessionId,
    file: u32,
) -> Result<Vec<DiffLine>> {
    let (plan, workspace) = preview_and_git(engine, session).await?;
    blocking(move || {
        let file = plan.files.get(file as usize).ok_or_else(stale_preview)?;
        Ok(diff::from_hunks(file.path.as_ref(), &plan.hunks(&workspace, file)?))
    })
    .await
}

pub async fn apply_worktree(engine: &Engine, session: SessionId) -> Result<()> {
    confirm_transfer(engine, session, Transfer::Loose, String::new()).await
}

/// Carries out the last preview, which has to be of `transfer`, or changes nothing.
pub async fn confirm_transfer(
    engine: &Engine,
    session: SessionId,
    transfer: Transfer,
    message: String,
) -> Result<()> {
    let look = engine.with(move |hub| {
        let (worktree, workspace) = worktree_of(hub, session)?;
        let plan = last_preview(hub, session)?;
        if plan.transfer != transfer {
            return Err(stale_preview());
        }
        // It reads or writes all over the repository, of which the workspace can be a part.
        let depth = worktree.root.ancestors().position(|it| it == worktree.folder);
        let top = depth.and_then(|depth| workspace.ancestors().nth(depth)).unwrap_or(&workspace);
        let mut folders = vec![worktree.folder.clone()];
        folders.extend((!plan.is_inward()).then(|| top.to_owned()));
        let kind = match transfer {
            Transfer::Update => OperationKind::Update,
            Transfer::Undo => OperationKind::Undo,
            Transfer::Loose | Transfer::OneCommit | Transfer::Commits => OperationKind::Apply,
        };
        // What it writes must not count as the last turn's.
        changes::resume(hub, session)?;
        let lock = roots::begin(hub, Operation { session, kind }, &folders)?;
        Ok((worktree, workspace, hub.session(session)?.workspace, plan, lock))
    });
    let (worktree, folder, workspace, plan, lock) = look.await?;
    let progress = progress::begin_asking(engine, Cancellable::Transfer { session }).await?;
    let _lock = lock.granted().await;
    let git = engine.environment.git(&folder).await;
    let is_denied = withheld(engine, session, transfer).await?;
    let before = match leaves_loose_changes(transfer) {
        true => snapshot(engine, workspace).await,
        false => None,
    };
    let is_inward = plan.is_inward();
    let done = move || Ok(worktree.carry_out(&git, &plan, &message, &is_denied, &progress)?);
    let summary = match is_inward {
        true => changes::set_apart(engine, session, async { blocking(done).await }).await?,
        false => blocking(done).await?,
    };
    let after = if before.is_some() { snapshot(engine, workspace).await } else { None };
    let span = before.zip(after).map(|(before, after)| Span::between(before, after));
    engine.with(move |hub| record(hub, session, summary, transfer == Transfer::Undo, span)).await
}

/// Has Codex write the message for the last preview's commit.
pub async fn write_landing_message(engine: &Engine, session: SessionId) -> Result<String> {
    let token = cancelling::begin(engine, Cancellable::LandingMessage { session }).await?;
    let (plan, workspace) = preview_and_git(engine, session).await?;
    let git = workspace.clone();
    let changes = blocking(move || Ok(plan.patch(&git)?)).await?;
    committing::draft_message(engine, session, workspace, changes, &token).await
}

/// Sends the agent what git printed when the last landing failed.
pub async fn fix_landing(engine: &Engine, session: SessionId) -> Result<()> {
    engine.with(move |hub| hub.session(session).map(drop)).await?;
    let printed = progress::printed(engine, Cancellable::Transfer { session }).await?;
    let printed = ansi::strip(&printed);
    let lines: Vec<_> = printed.trim().lines().collect();
    if lines.is_empty() {
        return Err(Code::BadRequest.because("Git printed nothing that Codex could go by."));
    }
    let said = fenced("", &lines[lines.len().saturating_sub(SENT_LINES)..].join("\n"));
    let text = format!(
        "Committing this worktree's changes in the workspace failed. Fix the cause here in the worktree, and do not commit. Git printed:\n\n{said}"
    );
    turns::send(engine, session, text).await
}

fn leaves_loose_changes(transfer: Transfer) -> bool {
    matches!(transfer, Transfer::Loose | Transfer::Commits)
}

/// Tells the files that a transfer must not copy into the worktree, where they could be read.
async fn withheld(
    engine: &Engine,
    session: SessionId,
    transfer: Transfer,
) -> Result<impl Fn(&Path) -> bool + use<>> {
    let workspace = engine.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
    let is_denied = match transfer {
        Transfer::Update => Some(denials(engine, workspace).await?),
        _ => None,
    };
    Ok(move |file: &Path| is_denied.as_ref().is_some_and(|is_denied| is_denied(file)))
}

/// A landing does without one. Its changes are then not selected for the next commit.
async fn snapshot(engine: &Engine, workspace: WorkspaceId) -> Option<SnapshotId> {
    let taken = async {
        let (root, denied) = denied_in(engine, workspace).await?;
        changes::with_snapshots(engine, move |store| {
            store.deny(&root, &denied)?;
            Ok(store.take(&root)?)
        })
        .await
    };
    taken.await.inspect_err(|error| tracing::info!(%error, "a landing has no snapshot")).ok()
}

/// Tells the user, the agent and the workspace of a transfer, or that it was `undone`.
fn record(
    hub: &mut Hub,
    session: SessionId,
    summary: Summary,
    undone: bool,
    span: Option<Span>,
) -> Result<()> {
    let transfer = summary.transfer;
    if transfer == Transfer::Update {
        let what = if undone { "took back the last update of" } else { "updated" };
        let note = format!(
            "The user {what} this worktree with the main checkout's newer work. Read a file again before you edit it."
        );
        changes::tell_agent(hub, session, note)?;
    }
    let notice = match (transfer, undone) {
        (Transfer::Loose, false) => Notice::Applied { files: summary.files },
        _ => Notice::Transferred { summary, undone },
    };
    let block = hub.edit_conversation(session, |conversation| {
        let block = conversation.transcript.next_id();
        conversation.transcript.notice(None, notice);
        block
    })?;
    if leaves_loose_changes(transfer) {
        let own = overview::sessions_in(hub, &worktree_of(hub, session)?.0.folder);
        hub.edit_workspace(hub.session(session)?.workspace, |workspace| {
            let landings = &mut workspace.landings;
            if undone && let Some(last) = landings.iter().rposition(|it| own.contains(&it.session))
            {
                landings.remove(last);
            }
            landings.extend(span.map(|span| Landing { session, block, span }));
            landings.drain(..landings.len().saturating_sub(KEPT_LANDINGS));
        })?;
    }
    hub.save();
    Ok(())
}

async fn preview_and_git(engine: &Engine, session: SessionId) -> Result<(ApplyPlan, Git)> {
    let (_, workspace) = worktree_and_git(engine, session).await?;
    Ok((engine.with(move |hub| last_preview(hub, session)).await?, workspace))
}

fn last_preview(hub: &mut Hub, id: SessionId) -> Result<ApplyPlan> {
    let preview = hub.state::<Previews>().last.as_ref().filter(|(session, _)| *session == id);
    preview.map(|(_, plan)| plan.clone()).ok_or_else(stale_preview)
}

fn stale_preview() -> Error {
    Code::NotFound.because("That preview is out of date. Open it again.")
}
