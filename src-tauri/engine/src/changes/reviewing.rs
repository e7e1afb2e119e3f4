//! What a review shows beside the lines of an open list: who wrote each hunk, what has been undone,
//! what has been viewed, and images.

use std::collections::HashSet;
use std::path::Path;

use lectern_config::blocking;
use lectern_files::preview::image_url;
use lectern_files::snapshot::{UndoneFile, fingerprint};
use lectern_model::{Code, DiffRequest, HunkOrigins, ImageSides, ListId, Result, SessionId};

use super::added::placed;
use super::lists::{Source, open_list};
use super::{edit_ledger, history, ledger, with_snapshots};
use crate::hub::Engine;

/// Past this many marks in a session, the oldest are forgotten.
const VIEWED_LIMIT: usize = 3000;

pub async fn hunk_origins(
    engine: &Engine,
    list: ListId,
    diff: DiffRequest,
) -> Result<Vec<HunkOrigins>> {
    let list = open_list(engine, list).await?;
    list.history.get_or_try_init(|| history(engine, list.session)).await?;
    with_snapshots(engine, move |store| {
        let (Source::Snapshots(comparison), Some(history)) = (&list.source, list.history.get())
        else {
            return Ok(Vec::new());
        };
        let (old, new) = store.sides(comparison, &diff.path)?;
        // The history knows only of the renames that turns have made.
        let file = comparison.files.iter().find(|it| it.path == diff.path);
        let former =
            file.and_then(|it| it.renamed_from.as_ref()).filter(|_| !history.has(&diff.path));
        let blame = store.blame(history, former.unwrap_or(&diff.path), &old, &new)?;
        let hunks = list.diff(store, diff)?.shape().hunks.into_iter().map(|hunk| {
            let added = &blame.added[hunk.new_start..hunk.new_end];
            let mut turns = Vec::new();
            for origin in added.iter().chain(&blame.removed[hunk.old_start..hunk.old_end]) {
                if !turns.contains(origin) {
                    turns.push(*origin);
                }
            }
            HunkOrigins { hunk, turns }
        });
        Ok(hunks.collect())
    })
    .await
}

pub async fn undone_changes(
    engine: &Engine,
    list: ListId,
    ignore_whitespace: bool,
) -> Result<Vec<UndoneFile>> {
    let list = open_list(engine, list).await?;
    let session = list.session;
    let root = engine.with(move |hub| hub.root(session)).await?;
    with_snapshots(engine, move |store| match (&list.source, &list.added) {
        (_, Some((folder, all))) if Path::new(folder).is_dir() => {
            let mut undone = store.undone(folder.as_ref(), all, ignore_whitespace)?;
            undone.iter_mut().for_each(|file| file.path = placed(Some(folder), &file.path));
            Ok(undone)
        }
        // A removed worktree's changes can still be read, and were not undone.
        (Source::Snapshots(all), None) if root.is_dir() => {
            Ok(store.undone(&root, all, ignore_whitespace)?)
        }
        _ => Ok(Vec::new()),
    })
    .await
}

pub async fn image_sides(engine: &Engine, list: ListId, path: String) -> Result<ImageSides> {
    let list = open_list(engine, list).await?;
    with_snapshots(engine, move |store| {
        let (old, new) = store.sides(list.source.comparison()?, &path)?;
        let [before, after] =
            [old, new].map(|bytes| image_url(path.as_ref(), &bytes).filter(|_| !bytes.is_empty()));
        Ok(ImageSides { before, after })
    })
    .await
}

impl Source {
    /// Each path, with a name for its change. A mark is kept under that, so it lapses by itself.
    fn fingerprints(&self) -> Vec<(&str, String)> {
        match self {
            Self::Snapshots(all) => {
                all.files.iter().map(|file| &*file.path).zip(all.fingerprints()).collect()
            }
            Self::Reported(files) => files
                .iter()
                .map(|(it, hunks)| (&*it.path, fingerprint(&(&it.path, hunks))))
                .collect(),
        }
    }
}

/// The paths of those of a list's files that are marked as viewed.
pub(super) async fn viewed(
    engine: &Engine,
    session: SessionId,
    list: ListId,
) -> Result<Vec<String>> {
    let marks = engine.with(move |hub| Ok(ledger(hub, session)?.viewed.clone())).await?;
    if marks.is_empty() {
        return Ok(Vec::new());
    }
    let list = open_list(engine, list).await?;
    blocking(move || {
        let marks: HashSet<_> = marks.into_iter().collect();
        let all = list.source.fingerprints().into_iter();
        Ok(all.filter(|(_, it)| marks.contains(it)).map(|(path, _)| path.into()).collect())
    })
    .await
}

pub async fn set_viewed(engine: &Engine, list: ListId, path: String, viewed: bool) -> Result<()> {
    let list = open_list(engine, list).await?;
    let session = list.session;
    let mark = blocking(move || {
        let found = list.source.fingerprints().into_iter().find(|(it, _)| *it == path);
        let absent = format!("{path} is not in this diff. Open the diff again.");
        found.map(|(_, mark)| mark).ok_or_else(|| Code::NotFound.because(absent))
    });
    let mark = mark.await?;
    engine
        .with(move |hub| {
            edit_ledger(hub, session, |ledger| {
                ledger.viewed.retain(|other| *other != mark);
                ledger.viewed.extend(viewed.then_some(mark));
                ledger.viewed.drain(..ledger.viewed.len().saturating_sub(VIEWED_LIMIT));
            })
        })
        .await
}
