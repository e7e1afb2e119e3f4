//! Sessions in git worktrees.

use lectern_git::worktree::{ApplyPlan, Leftovers};
use lectern_text::diff::DiffLine;

use crate::session::SessionId;
use crate::workspace::WorkspaceId;
use crate::worktrees::WorktreeOffer;

commands! {
    worktree_offer(workspace: WorkspaceId) -> WorktreeOffer;
    /// `setup` is kept as the workspace's set-up command.
    new_worktree_session(workspace: WorkspaceId, branch: String, base: String, setup: String) -> SessionId;
    stop_setup(session: SessionId) -> ();
    restore_worktree(session: SessionId) -> ();

    preview_apply(session: SessionId) -> ApplyPlan;
    /// The diff of one of the last preview's files.
    incoming_lines(session: SessionId, file: u32) -> Vec<DiffLine>;
    /// Carries out the last preview, or changes nothing.
    apply_worktree(session: SessionId) -> ();

    /// Nothing if the worktree is gone, or another open session has it too.
    worktree_leftovers(session: SessionId) -> Option<Leftovers>;
    /// Refuses if the worktree holds any work but what was `named` to the user.
    remove_worktree(session: SessionId, named: Leftovers) -> ();
}
