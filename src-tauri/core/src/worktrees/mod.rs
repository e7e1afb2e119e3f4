//! Sessions whose root is a git worktree of their workspace.

mod progress;
mod setup;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lectern_files::DeniedPaths;
use lectern_git::worktree::{self, ApplyPlan, Bases, Leftovers, Warnings, Worktree};
use lectern_git::{Git, GitError};
use lectern_text::diff::{self, DiffLine};
use serde::Serialize;
use ts_rs::TS;

use crate::attention::Cancellable;
use crate::error::{Code, Error, Result};
use crate::hub::{Hub, now};
use crate::session::{Session, SessionId};
use crate::transcript::Notice;
use crate::workspace::WorkspaceId;
use crate::{Lectern, blocking};

/// The hub's part of this feature.
#[derive(Default)]
pub(crate) struct Worktrees {
    /// The preview that the window was last given.
    preview: Option<(SessionId, ApplyPlan)>,
    setups: HashMap<SessionId, setup::Running>,
}

/// What the form for a new worktree starts with.
#[derive(Debug, Serialize, TS)]
pub struct WorktreeOffer {
    pub bases: Bases,
    /// A name that no branch has.
    pub branch: String,
    pub setup: String,
}

impl Lectern {
    /// Fails, with the reason, for a workspace that can have no worktree.
    pub async fn worktree_offer(&self, workspace: WorkspaceId) -> Result<WorktreeOffer> {
        let workspace = self.with(move |hub| hub.workspace(workspace).cloned()).await?;
        let git = self.environment.git(&workspace.path).await;
        blocking(move || {
            let bases = worktree::bases(&git)?;
            let mut names = (1..).map(|number| format!("lectern/{number}"));
            let branch = names.find(|name| !bases.branches.contains(name)).unwrap_or_default();
            Ok(WorktreeOffer { bases, branch, setup: workspace.setup_command })
        })
        .await
    }

    /// Makes a worktree and shows a session in it. `setup` becomes the workspace's set-up command.
    pub async fn new_worktree_session(
        &self,
        workspace: WorkspaceId,
        branch: String,
        base: String,
        setup: String,
    ) -> Result<SessionId> {
        setup::words(&setup)?;
        let progress = self.begin_checkout(Cancellable::NewWorktree { workspace }).await?;
        let folder = self.with(move |hub| Ok(hub.workspace(workspace)?.path.clone())).await?;
        let (git, parent) = (self.environment.git(folder).await, self.home.data.join("worktrees"));
        let is_denied = self.denials(workspace).await?;
        let made = blocking(move || {
            crate::home::create_private(&parent).map_err(|error| Code::Store.because(error))?;
            let (branch, base) = (branch.trim(), base.trim());
            Worktree::create(&git, &parent, branch, base, &is_denied, &progress)
                .map_err(Error::from)
        });
        let (worktree, warnings) = made.await.map(|(made, warnings)| (Some(made), warnings))?;
        let id = self
            .with(move |hub| {
                hub.edit_workspace(workspace, |it| it.setup_command = setup.trim().to_owned())?;
                let (choices, updated_at) = (hub.workspace(workspace)?.defaults.clone(), now());
                let new =
                    Session { workspace, worktree, choices, updated_at, ..Session::default() };
                let id = hub.add_session(new);
                hub.warn_of_checkout(id, warnings)?;
                hub.save();
                Ok(id)
            })
            .await?;
        self.set_up(id).await?;
        self.show_session(id).await.map(|()| id)
    }

    /// Makes a worktree that is gone again, from its branch.
    pub async fn restore_worktree(&self, session: SessionId) -> Result<()> {
        let progress = self.begin_checkout(Cancellable::RestoreWorktree { session }).await?;
        let (worktree, workspace) = self.worktree(session).await?;
        if self.check_root(session).await.is_ok() {
            return Ok(());
        }
        let is_denied =
            self.denials(self.with(move |hub| Ok(hub.session(session)?.workspace)).await?).await?;
        let warnings =
            blocking(move || Ok(worktree.check_out(&workspace, &is_denied, &progress)?)).await?;
        self.with(move |hub| hub.warn_of_checkout(session, warnings)).await?;
        // A loaded thread, like a watch, is still in the folder that was deleted.
        self.release_thread(session).await?;
        let root = self.check_root(session).await?;
        self.with(move |hub| Ok(hub.indexes.remove(&root))).await?;
        self.set_up(session).await
    }

    /// Changes nothing.
    pub async fn preview_apply(&self, session: SessionId) -> Result<ApplyPlan> {
        let (worktree, workspace) = self.worktree(session).await?;
        self.check_root(session).await?;
        let plan = blocking(move || Ok(worktree.plan(&workspace)?)).await?;
        let kept = Some((session, plan.clone()));
        self.with(move |hub| Ok(std::mem::replace(&mut hub.worktrees.preview, kept))).await?;
        Ok(plan)
    }

    /// The diff of one of the last preview's files.
    pub async fn incoming_lines(&self, session: SessionId, file: u32) -> Result<Vec<DiffLine>> {
        let (_, workspace) = self.worktree(session).await?;
        let plan = self.with(move |hub| hub.last_preview(session)).await?;
        blocking(move || {
            let file = plan.files.get(file as usize).ok_or_else(stale_preview)?;
            Ok(diff::from_hunks(file.path.as_ref(), &plan.hunks(&workspace, file)?))
        })
        .await
    }

    /// Carries out the last preview, or changes nothing.
    pub async fn apply_worktree(&self, session: SessionId) -> Result<()> {
        let look = self.with(move |hub| {
            let (worktree, workspace) = hub.worktree(session)?;
            // A turn in the workspace would count these changes as its own, and undo them.
            let places = [worktree.root.clone(), workspace.clone()];
            let mut running = hub.sessions.values().filter(|it| it.turn_started_at.is_some());
            if running.any(|it| hub.root(it.id).is_ok_and(|root| places.contains(&root))) {
                let reason = "A turn is running here or in the workspace. Wait for it, or stop it.";
                return Err(Code::BadRequest.because(reason));
            }
            Ok((worktree, workspace, hub.last_preview(session)?))
        });
        let (worktree, workspace, plan) = look.await?;
        let workspace = self.environment.git(workspace).await;
        let notice = Notice::Applied { files: plan.files.len() as u32 };
        blocking(move || Ok(worktree.apply(&workspace, &plan)?)).await?;
        self.with(move |hub| hub.converse(session, |c| c.transcript.notice(None, notice))).await
    }

    /// Nothing if there is no worktree to remove: it is gone, or another open session has it too.
    pub async fn worktree_leftovers(&self, session: SessionId) -> Result<Option<Leftovers>> {
        let cancel = self.begin_cancellable(Cancellable::WorktreeLeftovers { session }).await?;
        let (worktree, workspace) = self.worktree(session).await?;
        let is_shared = self.with(move |hub| hub.is_worktree_shared(session)).await?;
        if is_shared || self.check_root(session).await.is_err() {
            return Ok(None);
        }
        cancel.or_finish(blocking(move || Ok(Some(worktree.leftovers(&workspace)?)))).await
    }

    /// Refuses if the worktree holds any work but what was `named` to the user.
    pub async fn remove_worktree(&self, session: SessionId, named: Leftovers) -> Result<()> {
        let look = self.with(move |hub| {
            if hub.is_working(session) || hub.is_worktree_shared(session)? {
                let reason = "The worktree is in use. Stop what runs in it, and close its forks.";
                return Err(Code::BadRequest.because(reason));
            }
            hub.worktree(session)
        });
        let (worktree, workspace) = look.await?;
        let workspace = self.environment.git(workspace).await;
        let _place = self.in_line(session).await?;
        self.release_thread(session).await?;
        blocking(move || Ok(worktree.remove(&workspace, &named)?)).await?;
        let gone = Some(crate::history::Hindrance::RootGone);
        self.with(move |hub| hub.edit_session(session, |session| session.hindrance = gone)).await
    }

    /// Tells the files that any open session of the workspace, or a new one, is denied.
    async fn denials(&self, id: WorkspaceId) -> Result<impl Fn(&Path) -> bool + use<>> {
        let look = self.with(move |hub| {
            let workspace = hub.workspace(id)?;
            let open = hub.sessions.values().filter(|it| it.workspace == id && !it.closed);
            let choices = open.map(|it| &it.choices).chain([&workspace.defaults]);
            Ok((PathBuf::from(&workspace.path), Vec::from_iter(choices.cloned())))
        });
        let (root, choices) = look.await?;
        let denied = DeniedPaths::new(&self.codex(id).await?.denied_to_any(&choices).await?);
        Ok(move |path: &Path| denied.cover(&root, path))
    }

    /// A session's worktree, and git in its workspace.
    async fn worktree(&self, session: SessionId) -> Result<(Worktree, Git)> {
        let (worktree, workspace) = self.with(move |hub| hub.worktree(session)).await?;
        Ok((worktree, self.environment.git(workspace).await))
    }
}

impl Hub {
    fn warn_of_checkout(&mut self, id: SessionId, warnings: Warnings) -> Result<()> {
        let notices = warnings.into_iter().map(|text| Notice::Warning { text });
        self.converse(id, |c| notices.for_each(|notice| c.transcript.notice(None, notice)))
    }

    /// A session's worktree, and its workspace's folder.
    fn worktree(&self, id: SessionId) -> Result<(Worktree, PathBuf)> {
        let session = self.session(id)?;
        let none = || Code::BadRequest.because("This session is not in a worktree.");
        let worktree = session.worktree.clone().ok_or_else(none)?;
        Ok((worktree, self.workspace(session.workspace)?.path.clone().into()))
    }

    fn is_worktree_shared(&self, id: SessionId) -> Result<bool> {
        let worktree = &self.session(id)?.worktree;
        let mut others =
            self.sessions.values().filter(|it| it.id != id && it.worktree == *worktree);
        Ok(others.any(|it| !it.closed || self.is_working(it.id)))
    }

    fn last_preview(&self, id: SessionId) -> Result<ApplyPlan> {
        let preview = self.worktrees.preview.as_ref().filter(|(session, _)| *session == id);
        preview.map(|(_, plan)| plan.clone()).ok_or_else(stale_preview)
    }
}

fn stale_preview() -> Error {
    Code::NotFound.because("That preview is out of date. Open it again.")
}

impl From<GitError> for Error {
    fn from(error: GitError) -> Self {
        let code = if error == GitError::Cancelled { Code::Cancelled } else { Code::ExecFailed };
        code.because(error)
    }
}
