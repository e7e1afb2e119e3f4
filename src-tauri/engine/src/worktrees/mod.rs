//! Sessions whose root is a git worktree of their workspace.

mod moving;
mod setup;
mod site;

use std::path::{Path, PathBuf};

use lectern_config::blocking;
use lectern_files::DeniedPaths;
use lectern_git::Git;
use lectern_git::worktree::{self, Leftovers, Warnings, Worktree};
use lectern_model::{
    Cancellable, Code, Hindrance, Notice, Operation, OperationKind, Result, Session, SessionId,
    WorkspaceId, WorktreeOffer, now,
};
pub use moving::move_into_worktree;
pub use setup::{listen, rerun_setup, set_setup_line, set_up, setup_line, stop_setup};
pub use site::Site;

use crate::hub::{Engine, Hub};
use crate::{backend, cancelling, changes, indexes, progress, roots, shell, terminals, threads};

/// Fails, with the reason, for a workspace that can have no worktree.
pub async fn worktree_offer(engine: &Engine, workspace: WorkspaceId) -> Result<WorktreeOffer> {
    let workspace = engine.with(move |hub| hub.workspace(workspace).cloned()).await?;
    let git = engine.environment.git(&workspace.path).await;
    blocking(move || {
        let bases = worktree::bases(&git)?;
        let mut names = (1..).map(|number| format!("lectern/{number}"));
        let branch = names.find(|name| !bases.branches.contains(name)).unwrap_or_default();
        Ok(WorktreeOffer { bases, branch, setup: setup_line(&workspace) })
    })
    .await
}

/// Makes a worktree and a session in it. `setup` becomes the workspace's set-up command.
pub async fn new_worktree_session(
    engine: &Engine,
    workspace: WorkspaceId,
    branch: String,
    base: String,
    setup: String,
) -> Result<SessionId> {
    shell::check_line("The set-up command", &setup)?;
    let progress = progress::begin(engine, Cancellable::NewWorktree { workspace }).await?;
    let site = Site::open(engine, workspace, progress.cancelled()).await?;
    let made = blocking(move || site.create(branch.trim(), base.trim(), &progress));
    let (worktree, warnings) = made.await.map(|(made, warnings)| (Some(made), warnings))?;
    let id = engine
        .with(move |hub| {
            hub.edit_workspace(workspace, |it| set_setup_line(it, &setup))?;
            let (choices, updated_at) = (hub.workspace(workspace)?.defaults.clone(), now());
            let new = Session { workspace, worktree, choices, updated_at, ..Session::default() };
            let id = hub.add_session(new);
            warn_of_checkout(hub, id, warnings)?;
            Ok(id)
        })
        .await?;
    setup::set_up(engine, id).await.map(|()| id)
}

/// Makes a worktree that is gone again, from its branch.
pub async fn restore_worktree(engine: &Engine, session: SessionId) -> Result<()> {
    let progress = progress::begin(engine, Cancellable::RestoreWorktree { session }).await?;
    let (worktree, _) = engine.with(move |hub| worktree_of(hub, session)).await?;
    if threads::check_root(engine, session).await.is_ok() {
        return Ok(());
    }
    let owner = engine.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
    let site = Site::open(engine, owner, progress.cancelled()).await?;
    // The folder is there long before its files are.
    let lock = engine.with(move |hub| roots::lock(hub, session)).await?.granted().await;
    let warnings = blocking(move || site.restore(&worktree, &progress)).await?;
    drop(lock);
    engine.with(move |hub| warn_of_checkout(hub, session, warnings)).await?;
    // A loaded thread, like a watch, is still in the folder that was deleted.
    threads::release_thread(engine, session).await?;
    let root = threads::check_root(engine, session).await?;
    engine
        .with(move |hub| {
            indexes::drop_index(hub, &root);
            Ok(())
        })
        .await?;
    setup::set_up(engine, session).await
}

/// Nothing if there is no worktree to remove: it is gone, or another open session has it too.
pub async fn worktree_leftovers(engine: &Engine, session: SessionId) -> Result<Option<Leftovers>> {
    let cancel = cancelling::begin(engine, Cancellable::WorktreeLeftovers { session }).await?;
    let (worktree, workspace) = worktree_and_git(engine, session).await?;
    let own = worktree.clone();
    let is_shared = engine.with(move |hub| Ok(users(hub, &own, session).any(|it| it != session)));
    if is_shared.await? || threads::check_root(engine, session).await.is_err() {
        return Ok(None);
    }
    cancelling::or_finish(&cancel, blocking(move || Ok(Some(worktree.leftovers(&workspace)?))))
        .await
}

/// Refuses if the worktree holds any work but what was `named` to the user.
pub async fn remove_worktree(engine: &Engine, session: SessionId, named: Leftovers) -> Result<()> {
    terminals::check_quiet(engine, session).await?;
    let look = engine.with(move |hub| {
        let (worktree, workspace) = worktree_of(hub, session)?;
        if users(hub, &worktree, session).next().is_some() {
            let reason = "The worktree is in use. Stop what runs in it, and close its forks.";
            return Err(Code::BadRequest.because(reason));
        }
        // Its last turn needs the folder for its closing snapshot.
        changes::resume(hub, session)?;
        let operation = Operation { session, kind: OperationKind::RemoveWorktree };
        let lock = roots::begin(hub, operation, std::slice::from_ref(&worktree.folder))?;
        Ok((worktree, workspace, lock))
    });
    let (worktree, workspace, lock) = look.await?;
    let _lock = lock.granted().await;
    let workspace = engine.environment.git(workspace).await;
    threads::release_thread(engine, session).await?;
    blocking(move || Ok(worktree.remove(&workspace, &named)?)).await?;
    let gone = Some(Hindrance::RootGone);
    engine.with(move |hub| hub.edit_session(session, |session| session.hindrance = gone)).await
}

/// Where worktrees are made.
pub fn parent_folder(engine: &Engine) -> PathBuf {
    engine.home.data.join("worktrees")
}

/// Tells the files that any open session of the workspace, or a new one, is denied.
pub async fn denials(engine: &Engine, id: WorkspaceId) -> Result<impl Fn(&Path) -> bool + use<>> {
    let (root, denied) = denied_in(engine, id).await?;
    let denied = DeniedPaths::new(&denied);
    Ok(move |path: &Path| denied.cover(&root, path))
}

/// A workspace's folder, and the paths and patterns that are denied there.
pub async fn denied_in(engine: &Engine, id: WorkspaceId) -> Result<(PathBuf, Vec<String>)> {
    let look = engine.with(move |hub| {
        Ok((PathBuf::from(&hub.workspace(id)?.path), threads::choices_in(hub, id)?))
    });
    let (root, choices) = look.await?;
    let codex = backend::codex(engine, id).await?;
    codex.refresh_config().await?;
    Ok((root, codex.denied(&choices, None).await?))
}

/// A session's worktree, and git in its workspace.
pub async fn worktree_and_git(engine: &Engine, session: SessionId) -> Result<(Worktree, Git)> {
    let (worktree, workspace) = engine.with(move |hub| worktree_of(hub, session)).await?;
    Ok((worktree, engine.environment.git(workspace).await))
}

pub fn warn_of_checkout(hub: &mut Hub, id: SessionId, warnings: Warnings) -> Result<()> {
    let notices = warnings.into_iter().map(|text| Notice::Warning { text });
    hub.edit_conversation(id, |c| notices.for_each(|notice| c.transcript.notice(None, notice)))
}

/// A session's worktree, and its workspace's folder.
pub fn worktree_of(hub: &Hub, id: SessionId) -> Result<(Worktree, PathBuf)> {
    let session = hub.session(id)?;
    let none = || Code::BadRequest.because("This session is not in a worktree.");
    let worktree = session.worktree.clone().ok_or_else(none)?;
    Ok((worktree, hub.workspace(session.workspace)?.path.clone().into()))
}

/// The sessions that run anything in a worktree, and those but `owner` that have it open.
fn users(hub: &Hub, worktree: &Worktree, owner: SessionId) -> impl Iterator<Item = SessionId> {
    let work = roots::work_in(hub, &worktree.folder);
    let is_within = |id| hub.root(id).is_ok_and(|root| root.starts_with(&worktree.folder));
    let open = hub.sessions().filter(move |it| !it.closed && it.id != owner);
    let open = open.filter(|it| it.worktree.as_ref() == Some(worktree)).map(|it| it.id);
    work.into_iter().map(|(id, _)| id).filter(move |&id| is_within(id)).chain(open)
}
