//! Hears when git itself has changed something: a commit, a switch, a fetch or the index.

use std::path::Path;

use lectern_git::Git;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::mpsc::WeakSender;

const FILES: [&str; 5] = ["HEAD", "MERGE_HEAD", "config", "index", "packed-refs"];
const FOLDERS: [&str; 2] = ["refs", "reftable"];

/// Nothing outside a repository, or past the system's limit of watches.
pub fn repository(git: &Git, waker: WeakSender<()>) -> Option<RecommendedWatcher> {
    let tops = git.own_folders().ok()?.map(|it| it.canonicalize().unwrap_or(it));
    let trees = tops.iter().flat_map(|top| FOLDERS.map(|name| top.join(name)));
    let trees: Vec<_> = trees.filter(|it| it.is_dir()).collect();
    let watched = trees.clone();
    let matters = move |path: &Path| {
        let is_ref = watched.iter().any(|tree| path.starts_with(tree));
        (is_ref && path.extension().is_none_or(|it| it != "lock"))
            || FILES.iter().any(|it| path.ends_with(it))
    };
    let hear = move |event: notify::Result<Event>| {
        let is_noise = |it: Event| {
            it.kind.is_access() || !(it.need_rescan() || it.paths.iter().any(|path| matters(path)))
        };
        if !event.is_ok_and(is_noise)
            && let Some(waker) = waker.upgrade()
        {
            waker.try_send(()).ok();
        }
    };
    let watch = || {
        let mut watcher = notify::recommended_watcher(hear)?;
        tops.iter().try_for_each(|top| watcher.watch(top, RecursiveMode::NonRecursive))?;
        trees.iter().try_for_each(|tree| watcher.watch(tree, RecursiveMode::Recursive))?;
        notify::Result::Ok(watcher)
    };
    watch().inspect_err(|error| tracing::warn!(%error, "a repository is not watched")).ok()
}
