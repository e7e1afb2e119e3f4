//! One file index for each root in use, which links, mentions and the tree share.

use std::path::PathBuf;

use lectern_files::Root;
use lectern_files::index::{DiskChanges, Index};

use crate::contract::Update;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::{Lectern, blocking};

impl Lectern {
    /// The index of a session's root, which starts building on first need.
    pub async fn index(&self, session: SessionId) -> Result<Index> {
        let look = move |hub: &mut Hub| {
            let folder = hub.root(session)?;
            Ok((hub.indexes.get(&folder).cloned(), folder))
        };
        let folder = match self.with(look).await? {
            (Some(index), _) => return Ok(index),
            (None, folder) => folder,
        };
        let path = folder.clone();
        let root = blocking(move || {
            let gone = |error| Code::NotFound.because(format!("{}: {error}.", path.display()));
            Root::new(&path).map_err(gone)
        });
        let root = root.await?;
        self.with(move |hub| Ok(hub.index(folder, root))).await
    }
}

impl Hub {
    /// The folder that a session's paths are relative to.
    pub fn root(&self, id: SessionId) -> Result<PathBuf> {
        let session = self.session(id)?;
        match &session.worktree {
            Some(worktree) => Ok(worktree.root.clone()),
            None => Ok(self.workspace(session.workspace)?.path.clone().into()),
        }
    }

    fn index(&mut self, folder: PathBuf, root: Root) -> Index {
        let app = self.app.clone();
        let index = self.indexes.entry(folder).or_insert_with_key(|folder| {
            let (index, folder) = (Index::new(root), folder.clone());
            index.subscribe(move |changes| {
                let (folder, changes) = (folder.clone(), changes.clone());
                match folder.is_dir() {
                    true => app.post(move |hub| hub.disk_changed(&folder, changes)),
                    false => app.post(move |hub| hub.root_vanished(&folder)),
                }
                true
            });
            index
        });
        index.clone()
    }

    fn disk_changed(&mut self, folder: &PathBuf, changes: DiskChanges) -> Result<()> {
        if let Some(session) = self.layout.active
            && self.root(session)? == *folder
        {
            self.viewer.tell(Update::Disk { session, changes });
        }
        Ok(())
    }

    /// The session says that its folder is gone, which is clearer than the index's own warning.
    fn root_vanished(&mut self, folder: &PathBuf) -> Result<()> {
        self.indexes.remove(folder);
        self.visit_active(false);
        Ok(())
    }

    /// Drops the indexes, and so the watches, of roots that no tab shows.
    pub fn release_indexes(&mut self) {
        let shown: Vec<_> = self.layout.tabs.iter().filter_map(|&id| self.root(id).ok()).collect();
        self.indexes.retain(|folder, _| shown.contains(folder));
    }
}
