//! The conflicts that an update has left in a worktree, settled by a choice or by the agent.

use std::path::Path;

use lectern_config::blocking;
use lectern_git::worktree::{Conflict, ConflictChoice, ConflictKind, ConflictLines};
use lectern_model::{Code, Result, SessionId};

use crate::hub::Engine;
use crate::worktrees::{worktree_and_git, worktree_of};
use crate::{changes, roots, turns};

/// The agent finds any more by their markers.
const NAMED_FILES: usize = 100;

pub async fn conflicts(engine: &Engine, session: SessionId) -> Result<Vec<Conflict>> {
    let (worktree, workspace) = worktree_and_git(engine, session).await?;
    blocking(move || Ok(worktree.conflicts(&workspace)?)).await
}

pub async fn conflict_lines(
    engine: &Engine,
    session: SessionId,
    path: String,
) -> Result<ConflictLines> {
    let (worktree, workspace) = worktree_and_git(engine, session).await?;
    blocking(move || Ok(worktree.conflict_lines(&workspace, &path)?)).await
}

pub async fn settle_conflict(
    engine: &Engine,
    session: SessionId,
    path: String,
    version: String,
    place: Option<u32>,
    choice: ConflictChoice,
) -> Result<()> {
    let (worktree, workspace) = worktree_and_git(engine, session).await?;
    let lock = engine.with(move |hub| {
        roots::check_free(hub, &hub.root(session)?)?;
        changes::resume(hub, session)?;
        roots::lock(hub, session)
    });
    let _lock = lock.await?.granted().await;
    blocking(move || Ok(worktree.settle(&workspace, &path, &version, place, choice)?)).await
}

/// Has the session's agent settle all that is left, in an ordinary turn.
pub async fn resolve_conflicts(engine: &Engine, session: SessionId) -> Result<()> {
    let mut left = conflicts(engine, session).await?;
    left.retain(|conflict| !conflict.is_settled);
    if left.is_empty() {
        return Err(Code::BadRequest.because("No conflict is left to resolve."));
    }
    let (worktree, workspace) = engine.with(move |hub| worktree_of(hub, session)).await?;
    let depth = worktree.root.iter().count().saturating_sub(worktree.folder.iter().count());
    let top = workspace.ancestors().nth(depth).unwrap_or(&workspace);
    let describe = |Conflict { path, kind, .. }: &Conflict| {
        let own = worktree.folder.join(path);
        let (own, other) =
            (quoted(own.strip_prefix(&worktree.root).unwrap_or(&own)), top.join(path));
        let other = quoted(&other);
        match kind {
            ConflictKind::Lines => format!("- {own}"),
            ConflictKind::Whole => {
                format!("- {own} could not be merged, and is still yours. The other is {other}.")
            }
            ConflictKind::OnlyInWorktree => {
                format!("- {own} is still yours, but the workspace has deleted or moved it.")
            }
            ConflictKind::OnlyInWorkspace => {
                format!("- {own} is gone here, but the workspace has changed it: see {other}.")
            }
        }
    };
    let mut files: Vec<_> = left.iter().take(NAMED_FILES).map(describe).collect();
    files.extend((left.len() > NAMED_FILES).then(|| "- and more, which have markers too".into()));
    let text = format!(
        "Resolve the conflicts between this worktree and the workspace's newer work:\n\n{}\n\nYour side of each follows `<<<<<<< worktree`, and the workspace's ends at `>>>>>>> workspace`. Keep what both meant to do, remove the markers, and check that the result works. Only edit files: git has no merge under way, so do not stage or commit.",
        files.join("\n")
    );
    turns::send(engine, session, text).await
}

/// As code, whatever its name holds.
fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.contains(['`', '\n']) { format!("{name:?}") } else { format!("`{name}`") }
}
