//! The order of work on files. A lock is granted once every earlier one that it conflicts with has
//! been dropped, so work happens in the order that the hub asked for it.

use std::path::{Path, PathBuf};

use lectern_model::Operation;
use tokio_util::sync::{CancellationToken, DropGuard};

#[derive(Default)]
pub struct Locks(Vec<Request>);

struct Request {
    folder: PathBuf,
    operation: Option<Operation>,
    released: CancellationToken,
}

/// Later work that conflicts with it waits until it is dropped, whether or not it was granted.
#[must_use]
pub struct RootLock {
    ahead: Vec<CancellationToken>,
    release: DropGuard,
}

impl RootLock {
    pub async fn granted(self) -> Self {
        for earlier in &self.ahead {
            earlier.cancelled().await;
        }
        self
    }

    pub(super) fn released(&self) -> CancellationToken {
        self.release.token().clone()
    }
}

impl Locks {
    /// An operation writes, so it conflicts with all work in the folders above and below its own.
    /// Other work only takes turns within one folder: a slow snapshot of a home folder holds up
    /// none of the projects in it.
    pub fn request(&mut self, folders: &[PathBuf], operation: Option<Operation>) -> RootLock {
        self.0.retain(|earlier| !earlier.released.is_cancelled());
        let conflicts = |earlier: &&Request| match operation.or(earlier.operation) {
            Some(_) => folders.iter().any(|folder| overlap(folder, &earlier.folder)),
            None => folders.contains(&earlier.folder),
        };
        let ahead = self.0.iter().filter(conflicts).map(|it| it.released.clone()).collect();
        let released = CancellationToken::new();
        let request = |folder| Request { folder, operation, released: released.clone() };
        self.0.extend(folders.iter().cloned().map(request));
        RootLock { ahead, release: released.drop_guard() }
    }

    /// A lock that holds up nothing, and is granted after all that there are now.
    pub fn request_last(&mut self) -> RootLock {
        let ahead = self.0.iter().map(|it| it.released.clone()).collect();
        RootLock { ahead, release: CancellationToken::new().drop_guard() }
    }

    /// Those that run or wait, once for each of their folders.
    pub fn operations(&self) -> impl Iterator<Item = (&Path, Operation)> {
        let held = self.0.iter().filter(|it| !it.released.is_cancelled());
        held.filter_map(|it| Some((&*it.folder, it.operation?)))
    }
}

/// Whether any file lies in both.
pub fn overlap(one: &Path, other: &Path) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};

    use lectern_model::{OperationKind, SessionId};

    use super::*;

    const APPLY: Option<Operation> =
        Some(Operation { session: SessionId(1), kind: OperationKind::Apply });

    fn is_granted(lock: RootLock) -> bool {
        std::pin::pin!(lock.granted()).poll(&mut Context::from_waker(Waker::noop())).is_ready()
    }

    #[test]
    fn an_operation_takes_turns_with_the_folders_above_and_below_and_a_snapshot_with_its_own() {
        for (folder, overlaps) in
            [("/a/app", true), ("/a", true), ("/a/app/ui", true), ("/a/apple", false)]
        {
            for (first, second) in [(APPLY, None), (None, APPLY), (APPLY, APPLY), (None, None)] {
                let mut locks = Locks::default();
                let held = locks.request(&["/a/app".into()], first);
                let waits = if first.or(second).is_some() { overlaps } else { folder == "/a/app" };
                let granted = is_granted(locks.request(&[folder.into()], second));
                assert_eq!(granted, !waits, "{folder} {first:?} {second:?}");
                let next = locks.request(&[folder.into()], second);
                drop(held);
                assert!(is_granted(next));
            }
        }
    }

    #[test]
    fn a_lock_that_is_given_up_while_it_waits_lets_nobody_past_the_holder() {
        let (mut locks, root) = (Locks::default(), ["/app".into()]);
        let _held = locks.request(&root, None);
        let (given_up, last) = (locks.request(&root, None), locks.request(&root, None));
        drop(given_up);
        assert!(!is_granted(last));
    }

    #[test]
    fn an_operation_holds_each_of_its_folders_and_is_listed_until_it_ends() {
        let mut locks = Locks::default();
        let folders = ["/worktree".into(), "/app".into()];
        let (_other, apply) = (locks.request(&["/b".into()], None), locks.request(&folders, APPLY));
        assert!(folders.chunks(1).all(|folder| !is_granted(locks.request(folder, None))));
        assert!(locks.operations().map(|(folder, _)| folder).eq(&folders));
        drop(apply);
        assert_eq!(locks.operations().count(), 0);
    }
}
