//! What Codex itself says that it changed: the patches that it applied, and its diff of a turn.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use lectern_codex::event::PatchKind;
use lectern_config::blocking;
use lectern_files::snapshot::{
    AppliedPatch, Authorship, ChangedFile, ChangedFileForm, ChangedFileKind,
};
use lectern_model::{
    Block, BlockId, BlockRef, BlockState, Content, PatchedFile, Result, SessionId,
};
use lectern_store::{Unread, read_diff};
use lectern_text::diff;
use lectern_text::diff::FilePatch;

use crate::hub::{Engine, Hub};

/// The patches among these blocks that Codex or a sub-agent applied, in order. They are read
/// from the transcript, so a turn that was cut off still has them.
pub async fn applied_patches(
    engine: &Engine,
    session: SessionId,
    ids: RangeInclusive<BlockId>,
) -> Result<Vec<AppliedPatch>> {
    let find = move |hub: &mut Hub| Ok((hub.root(session)?, patch_blocks(hub, session, ids)?));
    let ((root, blocks), mut patches) = (engine.with(find).await?, Vec::new());
    for (files, block) in blocks {
        let hunks = engine.read(block).await?.extras.details;
        patches.extend(files.into_iter().zip(hunks).map(|part| applied_patch(&root, part)));
    }
    Ok(patches)
}

fn patch_blocks(
    hub: &mut Hub,
    session: SessionId,
    ids: RangeInclusive<BlockId>,
) -> Result<Vec<(Vec<PatchedFile>, Unread)>> {
    let resident = hub.conversation(session)?.transcript.entries().map(|entry| &entry.block);
    let resident: Vec<Block> = resident.filter(|b| ids.contains(&b.id)).cloned().collect();
    let (mut applied, mut parents) = (BTreeMap::new(), vec![None]);
    while let Some(parent) = parents.pop() {
        let stored = hub.store().blocks(session, parent, ids.clone())?;
        let stored = stored.map(|read| read.map(|(block, _)| (block.id, block)));
        let mut blocks = stored.collect::<Result<BTreeMap<_, _>>>()?;
        blocks.extend(resident.iter().filter(|b| b.parent == parent).map(|b| (b.id, b.clone())));
        for Block { id, state, content, .. } in blocks.into_values() {
            match content {
                Content::Agent { .. } => parents.push(Some(id)),
                Content::Changes { files } if state == BlockState::Done => {
                    applied.insert(id, (parent, files));
                }
                _ => {}
            }
        }
    }
    let with_block =
        |(id, (parent, files))| Ok((files, hub.unread(BlockRef { session, parent, id })?));
    applied.into_iter().map(with_block).collect()
}

/// Codex's diff of the latest turn.
pub(super) async fn reported_diff(engine: &Engine, id: SessionId) -> Result<String> {
    let look = move |hub: &mut Hub| {
        Ok((hub.conversation(id)?.unsaved_diff.clone(), hub.store().session_folder(id)))
    };
    match engine.with(look).await? {
        (Some(diff), _) => Ok(diff.to_string()),
        (None, folder) => blocking(move || read_diff(&folder)).await,
    }
}

/// Keeps the last turn's diff from passing for that of a turn which reports none.
pub(super) async fn forget_reported_diff(engine: &Engine, id: SessionId) -> Result<()> {
    if reported_diff(engine, id).await.is_ok_and(|diff| diff.is_empty()) {
        return Ok(());
    }
    engine.with(move |hub| hub.edit_conversation(id, |it| it.unsaved_diff = Some("".into()))).await
}

fn applied_patch(root: &Path, (file, hunks): (PatchedFile, String)) -> AppliedPatch {
    let path = root.join(file.path);
    match file.kind {
        PatchKind::Add => AppliedPatch::Add { path, content: whole_file(&hunks) },
        PatchKind::Delete => AppliedPatch::Delete { path, content: whole_file(&hunks) },
        PatchKind::Update => {
            AppliedPatch::Update { path, moved_to: file.moved_to.map(|to| root.join(to)), hunks }
        }
    }
}

/// The text that a hunk adds or removes whole.
fn whole_file(hunk: &str) -> String {
    let mut content = String::new();
    for line in hunk.split_inclusive('\n').skip(1) {
        match line.strip_prefix(['+', '-']) {
            Some(text) => content.push_str(text),
            // The note that the last line has no newline.
            None => drop(content.pop()),
        }
    }
    content
}

/// The files of Codex's diff, each with its hunks.
pub(super) fn reported_files(root: &Path, diff: &str) -> Vec<(ChangedFile, String)> {
    let base = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let label = |path: PathBuf| {
        let path = base.join(path);
        path.strip_prefix(root).unwrap_or(&path).to_string_lossy().into_owned()
    };
    let describe = |FilePatch { old_path, new_path, hunks }: FilePatch| {
        let (kind, path, renamed_from) = match (old_path.map(label), new_path.map(label)) {
            (None, new) => (ChangedFileKind::Created, new?, None),
            (old, None) => (ChangedFileKind::Deleted, old?, None),
            (old, new) if old == new => (ChangedFileKind::Modified, new?, None),
            (old, new) => (ChangedFileKind::Renamed, new?, old),
        };
        let (added, removed) = diff::count(hunks);
        let file = ChangedFile {
            starts_collapsed: diff::starts_collapsed(path.as_ref(), added + removed),
            path,
            renamed_from,
            kind,
            form: ChangedFileForm::Text,
            added,
            removed,
            modes: None,
            not_restorable: None,
            authorship: Authorship::Patch,
        };
        Some((file, hunks.to_owned()))
    };
    diff::split_files(diff).into_iter().filter_map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::whole_file;

    #[test]
    fn a_hunk_gives_its_file_back() {
        assert_eq!(whole_file(""), "");
        assert_eq!(whole_file("@@ -0,0 +1,2 @@\n++a\r\n+\n"), "+a\r\n\n");
        assert_eq!(whole_file("@@ -1,1 +0,0 @@\n-a\n\\ No newline at end of file\n"), "a");
    }
}
