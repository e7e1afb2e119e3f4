//! The folders that a session has besides its root. Each is snapshotted around a turn as the root
//! is, and gets a closing block of its own, which names its files by their whole paths.

use std::path::Path;

use lectern_files::snapshot::{ChangedFile, Comparison, Span, Turn};
use lectern_model::{BlockId, BlockRef, Content, Extras, Notice, Result, SessionId, TurnChanges};
use lectern_store::{OpenFolder, OpenTurn};

use super::lists::Source;
use super::{FILES_IN_BLOCK, patches, with_snapshots};
use crate::hub::{Engine, Hub};
use crate::roots;

/// The whole path of a file in an added `folder`. One in the root keeps its path from there.
pub(super) fn placed(folder: Option<&str>, path: &str) -> String {
    folder.map_or_else(|| path.to_owned(), |folder| format!("{folder}/{path}"))
}

fn place_files(folder: &str, files: &mut [ChangedFile]) {
    for file in files {
        for path in [&mut file.path].into_iter().chain(&mut file.renamed_from) {
            *path = placed(Some(folder), path);
        }
    }
}

/// The added folder whose changes, or whose undo, a block records.
pub(super) fn folder_of(hub: &mut Hub, session: SessionId, id: BlockId) -> Result<Option<String>> {
    Ok(match hub.unread(BlockRef { session, parent: None, id })?.block.content {
        Content::TurnChanges { changes } => changes.folder,
        Content::Undo { report } => report.folder,
        _ => None,
    })
}

/// If `turn` closes an added folder's changes, gives their files whole paths, so that a list of
/// them needs no root. Returns the folder, and the changes as they were.
pub(super) async fn place(
    engine: &Engine,
    session: SessionId,
    turn: Option<BlockId>,
    source: &mut Source,
) -> Result<Option<(String, Comparison)>> {
    let (Some(turn), Source::Snapshots(all)) = (turn, source) else { return Ok(None) };
    let folder = engine.with(move |hub| folder_of(hub, session, turn)).await?;
    let added = folder.map(|folder| (folder, all.clone()));
    added.iter().for_each(|(folder, _)| place_files(folder, &mut all.files));
    Ok(added)
}

/// The snapshots at the start of a turn. The root's must come first, which tells the store what is
/// denied.
pub(super) async fn open(engine: &Engine, id: SessionId) -> Result<Vec<OpenFolder>> {
    let folders = engine.with(move |hub| Ok(hub.session(id)?.choices.folders().to_vec())).await?;
    let mut opened = Vec::new();
    for path in folders {
        let (folder, same) = (path.clone(), path.clone());
        let is_shared = engine.with(move |hub| {
            Ok(roots::work_in(hub, Path::new(&same)).iter().any(|(other, _)| *other != id))
        });
        let shared = is_shared.await?;
        match with_snapshots(engine, move |store| Ok(store.take(Path::new(&folder))?)).await {
            Ok(before) => opened.push(OpenFolder { path, before, shared }),
            Err(error) => warn(engine, id, &path, &error.message).await?,
        }
    }
    Ok(opened)
}

/// A closing block for each folder in which the turn changed anything.
pub(super) async fn close(
    engine: &Engine,
    id: SessionId,
    turn: &OpenTurn,
) -> Result<Vec<(Content, Extras)>> {
    let mut blocks = Vec::new();
    for folder in &turn.folders {
        match changes_in(engine, id, turn, folder.clone()).await {
            Ok(block) => blocks.extend(block),
            Err(error) => warn(engine, id, &folder.path, &error.message).await?,
        }
    }
    Ok(blocks)
}

async fn changes_in(
    engine: &Engine,
    id: SessionId,
    turn: &OpenTurn,
    OpenFolder { path, before, shared }: OpenFolder,
) -> Result<Option<(Content, Extras)>> {
    let blocks = turn.first_block..=turn.closing_block.unwrap_or(BlockId::MAX);
    let (patches, late) = (patches::applied_patches(engine, id, blocks).await?, turn.late);
    with_snapshots(engine, move |store| {
        let Turn { span, .. } = store.finish(before, &patches)?;
        let span = Span { shared, ..span };
        let mut files = store.compare(&span)?.files;
        place_files(&path, &mut files);
        let changes = TurnChanges {
            title: None,
            count: files.len() as u32,
            added: files.iter().map(|file| file.added).sum(),
            removed: files.iter().map(|file| file.removed).sum(),
            files: files.into_iter().take(FILES_IN_BLOCK).collect(),
            shared,
            late,
            patches_only: false,
            checkout: None,
            folder: Some(path),
        };
        let extras = Extras { span: Some(span), ..Extras::default() };
        Ok((changes.count > 0).then_some((Content::TurnChanges { changes }, extras)))
    })
    .await
}

async fn warn(engine: &Engine, id: SessionId, folder: &str, cause: &str) -> Result<()> {
    let text = format!(
        "This turn's changes in the added folder {folder} cannot be listed or undone. {cause}"
    );
    let warning = Notice::Warning { text };
    engine.with(move |hub| hub.edit_conversation(id, |c| c.transcript.notice(None, warning))).await
}
