//! The Files tree: a folder at a time, its filter, and the file to follow.

use std::time::UNIX_EPOCH;

use lectern_config::blocking;
use lectern_files::index::{FileSuggestions, FolderEntry};
use lectern_files::snapshot::{ChangedFile, ChangedFileForm};
use lectern_files::{LinkError, LinkErrorCode, index, locate};
use lectern_model::{ChangeScope, Code, DiffRequest, FirstChange, Result, SessionId};

use super::{lists, with_snapshots};
use crate::hub::Engine;
use crate::indexes;

const FILTERED_FILES: usize = 200;

pub async fn list_folder(
    engine: &Engine,
    session: SessionId,
    folder: String,
    with_ignored: bool,
) -> Result<Vec<FolderEntry>> {
    let index = indexes::index(engine, session).await?;
    blocking(move || {
        let unlisted = |LinkError { code, message, remedy, .. }| {
            let is_gone = code == LinkErrorCode::NotFound;
            let code = if is_gone { Code::NotFound } else { Code::BadRequest };
            code.because(remedy.unwrap_or(message))
        };
        let entries = index::children(index.root(), folder.as_ref(), with_ignored);
        let entries = entries.map_err(unlisted)?;
        if entries.iter().any(|entry| entry.is_ignored) {
            index.follow(folder.as_ref());
        }
        Ok(entries)
    })
    .await
}

pub async fn filter_files(
    engine: &Engine,
    session: SessionId,
    query: String,
) -> Result<FileSuggestions> {
    let index = indexes::index(engine, session).await?;
    blocking(move || Ok(index.suggest(&query, &[], FILTERED_FILES))).await
}

/// Of the files that the latest turn changed, the one written last, if that was after `since`.
pub async fn first_change(
    engine: &Engine,
    session: SessionId,
    since: f64,
) -> Result<Option<FirstChange>> {
    let (Some(source), _) = lists::source(engine, session, ChangeScope::Latest).await? else {
        return Ok(None);
    };
    let root = engine.with(move |hub| hub.root(session)).await?;
    with_snapshots(engine, move |store| {
        let written = |file: ChangedFile| {
            let found =
                locate(&root, file.path.as_ref()).symlink_metadata().ok().filter(|it| !it.is_dir());
            let at = found?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            (at.as_millis() as f64 >= since).then_some((at, file))
        };
        let files = source.files().into_iter().filter_map(written);
        let Some((_, file)) = files.max_by_key(|(at, _)| *at) else { return Ok(None) };
        let mut line = None;
        if file.form == ChangedFileForm::Text {
            let path = file.path.clone();
            let request = DiffRequest { path, options: Default::default(), expanded: vec![] };
            let hunks = source.diff(store, &request)?.shape().hunks;
            line = hunks.first().map(|hunk| hunk.new_start as u32 + 1);
        }
        Ok(Some(FirstChange { path: file.path, line }))
    })
    .await
}
