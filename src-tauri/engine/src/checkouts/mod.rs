//! Follows the branch of each root that the window has open, and what is uncommitted there.

mod watch;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lectern_config::blocking;
use lectern_git::Git;
use lectern_git::branch::BranchStatus;
use lectern_model::{HostId, Result, SessionId, Update};
use tokio::sync::mpsc;

use crate::hub::{Engine, Hub, HubEvent};
use crate::indexes;

/// While files keep changing, git rests at least this long, and as long again as it last took.
const REST: Duration = Duration::from_millis(200);

#[derive(Default)]
struct Checkouts {
    /// Until then, git would hold up the launch.
    has_launched: bool,
    followed: HashMap<PathBuf, Followed>,
}

/// Dropping it ends the task that follows the root.
struct Followed {
    waker: Waker,
    /// Nothing outside a repository.
    status: Option<BranchStatus>,
}

/// It holds one call, so those that come while git runs merge.
type Waker = mpsc::Sender<()>;

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match event {
        HubEvent::ClientReady(client) => {
            hub.state::<Checkouts>().has_launched = true;
            let followed = hub.state::<Checkouts>().followed.iter();
            let known = followed.map(|(root, it)| Update::Checkout {
                host: HostId::LOCAL,
                root: root.clone(),
                status: it.status.clone(),
            });
            for update in known.collect::<Vec<_>>() {
                hub.tell_client(*client, update);
            }
            follow_open_roots(hub);
        }
        HubEvent::ViewsChanged => follow_open_roots(hub),
        HubEvent::Visited { session, .. } | HubEvent::TurnEnded { session, .. } => {
            let root = hub.root(*session)?;
            wake(hub, &root);
        }
        HubEvent::FilesChanged(root) => wake(hub, root),
        _ => {}
    }
    Ok(())
}

fn wake(hub: &mut Hub, root: &Path) {
    follow_open_roots(hub);
    if let Some(followed) = hub.state::<Checkouts>().followed.get(root) {
        followed.waker.try_send(()).ok();
    }
}

fn follow_open_roots(hub: &mut Hub) {
    let is_wanted = hub.is_window_open() && hub.state::<Checkouts>().has_launched;
    let open = hub.open_sessions().into_iter().filter(|_| is_wanted);
    let roots: HashSet<_> = open.filter_map(|id| hub.root(id).ok()).collect();
    let engine = hub.engine().clone();
    let followed = &mut hub.state::<Checkouts>().followed;
    followed.retain(|root, _| roots.contains(root));
    for root in roots {
        followed.entry(root).or_insert_with_key(|root| {
            let (waker, calls) = mpsc::channel(1);
            waker.try_send(()).ok();
            engine.spawn(|engine| follow(engine, root.clone(), waker.downgrade(), calls));
            Followed { waker, status: None }
        });
    }
}

async fn follow(
    engine: Engine,
    root: PathBuf,
    waker: mpsc::WeakSender<()>,
    mut calls: mpsc::Receiver<()>,
) -> Result<()> {
    let mut watcher = None;
    while calls.recv().await.is_some() {
        let git = engine.environment.git(&root).await;
        // Before the status is read, so that no change falls between the two.
        if watcher.is_none() {
            let (git, waker) = (git.clone(), waker.clone());
            watcher = blocking(move || Ok(watch::repository(&git, waker))).await?;
        }
        let began = Instant::now();
        if !refresh(&engine, &root, git).await? {
            watcher = None;
        }
        tokio::time::sleep(REST + began.elapsed()).await;
    }
    Ok(())
}

/// Says whether the root is in a repository.
async fn refresh(engine: &Engine, root: &Path, git: Git) -> Result<bool> {
    let folder = root.to_owned();
    let look = engine.with(move |hub| {
        let is_here = |id: &SessionId| hub.root(*id).is_ok_and(|root| root == folder);
        let shown = hub.shown_sessions().into_iter().find(is_here);
        let here = hub.open_sessions().into_iter().find(is_here);
        let own_branch = here.and_then(|id| Some(hub.session(id).ok()?.worktree.clone()?.branch));
        let known = hub.state::<Checkouts>().followed.get(&folder).and_then(|it| it.status.clone());
        Ok((shown, own_branch, known))
    });
    let (shown, own_branch, known) = look.await?;
    let read = blocking(move || {
        // Of a hidden session only the branch shows, which is far cheaper to ask for.
        let kept = known.filter(|it| shown.is_none() && it.branch == git.current_branch());
        let status = kept.or_else(|| {
            git.branch_status().inspect_err(|error| tracing::debug!(%error, "no status")).ok()
        });
        let names = own_branch.zip(status.as_ref().and_then(|it| it.branch.clone()));
        Ok((status, names.filter(|(own, now)| own != now && git.was_renamed(own, now))))
    });
    let (status, renamed) = read.await?;
    let (root, is_repository) = (root.to_owned(), status.is_some());
    let told = engine.with(move |hub| {
        if let Some((_, branch)) = renamed {
            rename_worktrees_branch(hub, &root, &branch)?;
        }
        let followed = hub.state::<Checkouts>().followed.get_mut(&root);
        if let Some(followed) = followed.filter(|it| it.status != status) {
            followed.status = status.clone();
            hub.tell(Update::Checkout { host: HostId::LOCAL, root, status });
        }
        Ok(())
    });
    told.await?;
    // Its index is what tells of changes to the files.
    if let Some(session) = shown.filter(|_| is_repository)
        && let Err(error) = indexes::index(engine, session).await
    {
        tracing::debug!(%error, "a root went while its status was read");
    }
    Ok(is_repository)
}

/// A worktree's own branch follows a rename. It does not follow a switch, since removing the
/// worktree deletes that branch.
fn rename_worktrees_branch(hub: &mut Hub, root: &Path, branch: &str) -> Result<()> {
    let sessions =
        hub.sessions().filter(|it| it.worktree.as_ref().is_some_and(|it| it.root == root));
    for id in sessions.map(|it| it.id).collect::<Vec<_>>() {
        hub.edit_session(id, |it| it.worktree.iter_mut().for_each(|it| it.branch = branch.into()))?;
    }
    Ok(())
}
