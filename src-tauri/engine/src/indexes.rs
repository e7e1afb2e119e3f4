//! One file index for each root in use, which links, mentions and the tree share.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use lectern_config::blocking;
use lectern_files::Root;
use lectern_files::index::{DiskChanges, Index};
use lectern_model::{Code, Result, SessionId, Update};

use crate::hub::{Engine, Hub, HubEvent};

#[derive(Default)]
struct Indexes(HashMap<PathBuf, Index>);

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    if let HubEvent::ViewsChanged = event {
        release_indexes(hub);
    }
    Ok(())
}

/// The index of a session's root, which starts building on first need.
pub async fn index(engine: &Engine, session: SessionId) -> Result<Index> {
    index_of(engine, engine.with(move |hub| hub.root(session)).await?).await
}

/// Likewise for each folder that was added to the session, and is still there.
pub async fn added(engine: &Engine, session: SessionId) -> Result<Vec<Index>> {
    let folders = engine.with(move |hub| Ok(hub.session(session)?.choices.folders().to_vec()));
    let mut indexes = Vec::new();
    for folder in folders.await? {
        match index_of(engine, folder.into()).await {
            Err(gone) if gone.code == Code::NotFound => {}
            index => indexes.push(index?),
        }
    }
    Ok(indexes)
}

async fn index_of(engine: &Engine, folder: PathBuf) -> Result<Index> {
    let look = move |hub: &mut Hub| Ok((hub.state::<Indexes>().0.get(&folder).cloned(), folder));
    let folder = match engine.with(look).await? {
        (Some(index), _) => return Ok(index),
        (None, folder) => folder,
    };
    let path = folder.clone();
    let root = blocking(move || {
        Root::new(&path).map_err(|error| {
            let folder = path.display();
            Code::NotFound.because(match error.kind() {
                ErrorKind::NotFound => format!("The folder {folder} is gone."),
                cause => format!("Cannot open the folder {folder}: {cause}."),
            })
        })
    });
    let root = root.await?;
    engine.with(move |hub| Ok(make_index(hub, folder, root))).await
}

/// Nothing if the session's root is gone, as a removed worktree is.
pub async fn index_unless_gone(engine: &Engine, session: SessionId) -> Result<Option<Index>> {
    let root = engine.with(move |hub| hub.root(session)).await?;
    match blocking(move || Ok(root.is_dir())).await? {
        true => index(engine, session).await.map(Some),
        false => Ok(None),
    }
}

fn make_index(hub: &mut Hub, folder: PathBuf, root: Root) -> Index {
    let engine = hub.engine().clone();
    let index = hub.state::<Indexes>().0.entry(folder).or_insert_with_key(|folder| {
        let (index, folder) = (Index::new(root), folder.clone());
        index.subscribe(move |changes| {
            let (folder, changes) = (folder.clone(), changes.clone());
            match folder.is_dir() {
                true => engine.post(move |hub| disk_changed(hub, &folder, changes)),
                false => engine.post(move |hub| root_vanished(hub, &folder)),
            }
            true
        });
        index
    });
    index.clone()
}

fn disk_changed(hub: &mut Hub, folder: &Path, changes: DiskChanges) -> Result<()> {
    for session in hub.shown_sessions() {
        if hub.root(session)? == *folder {
            hub.tell_showing(session, Update::Disk { session, changes: changes.clone() });
        }
    }
    hub.emit(&HubEvent::FilesChanged(folder.to_owned()))
}

/// The session says that its folder is gone, which is clearer than the index's own warning.
fn root_vanished(hub: &mut Hub, folder: &Path) -> Result<()> {
    drop_index(hub, folder);
    let mut shown = hub.shown_sessions().into_iter();
    shown.try_for_each(|session| hub.emit(&HubEvent::Visited { session, is_return: true }))
}

pub fn drop_index(hub: &mut Hub, folder: &Path) {
    hub.state::<Indexes>().0.remove(folder);
}

/// Drops the indexes, and so the watches, of roots that no client has open.
fn release_indexes(hub: &mut Hub) {
    let shown: Vec<_> =
        hub.open_sessions().into_iter().filter_map(|id| hub.root(id).ok()).collect();
    let open = hub.open_sessions().into_iter().filter_map(|id| hub.session(id).ok());
    let added = Vec::from_iter(open.flat_map(|it| it.choices.folders()).map(PathBuf::from));
    hub.state::<Indexes>().0.retain(|folder, _| shown.contains(folder) || added.contains(folder));
}
