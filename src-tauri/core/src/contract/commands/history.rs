//! Codex's threads, the order of sessions, and forks.

use crate::branching::{ForkPlan, ForkPoint};
use crate::history::ListedThreads;
use crate::session::SessionId;
use crate::workspace::WorkspaceId;

commands! {
    /// The workspace's threads that are no session, a page at a time. Starts its Codex.
    list_threads(workspace: WorkspaceId, cursor: Option<String>) -> ListedThreads;
    /// Makes a listed thread a session, without showing it.
    session_for_thread(workspace: WorkspaceId, thread: String) -> SessionId;
    /// Reads again the history of a thread that could not be read.
    retry_import(session: SessionId) -> ();
    /// Tries again what hinders a session, and fails if it still does.
    reconnect(session: SessionId) -> ();
    replace_lost_thread(session: SessionId) -> ();
    /// Also lets go of the thread. Says whether the command works at once, or only in a minute.
    copy_resume_command(session: SessionId) -> bool;
    delete_session(session: SessionId) -> ();

    pin_session(session: SessionId, pinned: bool) -> ();
    move_tab(session: SessionId, index: u32) -> ();
    reopen_tab() -> ();
    /// Asks where a workspace's folder has moved to.
    locate_workspace(workspace: WorkspaceId) -> ();

    /// Changes nothing, and fails where the fork would.
    plan_fork(session: SessionId, point: ForkPoint) -> ForkPlan;
    /// Shows the new session.
    fork(session: SessionId, point: ForkPoint) -> SessionId;
}
