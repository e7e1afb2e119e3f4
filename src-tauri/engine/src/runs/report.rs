//! What turns that are over have said and changed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lectern_files::snapshot::{ChangedFile, ChangedFileKind};
use lectern_model::{
    BlockId, BlockRef, ChangeScope, Code, Content, Ending, Result, RunReport, SessionId,
};

use crate::hub::Engine;
use crate::{changes, composer, details};

pub async fn last_turn_changes(engine: &Engine, session: SessionId) -> Result<Option<BlockId>> {
    engine.with(move |hub| super::check_no_turn(hub, session)).await?;
    let last = closing_blocks(engine, session).await?.pop();
    let message = composer::message_before(engine, session, None).await?;
    Ok(last.filter(|&last| message.is_none_or(|message| message.block < last)))
}

pub(super) async fn report(
    engine: &Engine,
    session: SessionId,
    blocks: RangeInclusive<BlockId>,
    ending: Ending,
) -> Result<RunReport> {
    let mut files = BTreeMap::new();
    for block in closing_blocks(engine, session).await?.into_iter().filter(|it| blocks.contains(it))
    {
        for file in changes::changed_files(engine, session, ChangeScope::Turn { block }).await? {
            add_change(&mut files, file);
        }
    }
    let verdict = engine.with(move |hub| Ok(hub.session(session)?.verdict.clone())).await?;
    let check = verdict.filter(|verdict| blocks.contains(&verdict.block));
    let answer = last_answer(engine, session, blocks).await?;
    Ok(RunReport { ending, answer, changes: files.into_values().collect(), check })
}

/// Of the turns that changed anything. The last turn's is waited for.
async fn closing_blocks(engine: &Engine, session: SessionId) -> Result<Vec<BlockId>> {
    changes::settled(engine, session).await?;
    engine.with(move |hub| Ok(changes::ledger(hub, session)?.turns.clone())).await
}

/// Empty if the agent gave none in these blocks.
pub async fn last_answer(
    engine: &Engine,
    session: SessionId,
    blocks: RangeInclusive<BlockId>,
) -> Result<String> {
    for id in (blocks.start().0..=blocks.end().0).rev().map(BlockId) {
        let entry = match details::entry(engine, BlockRef { session, parent: None, id }).await {
            // It is a sub-agent's, or a place that stayed empty.
            Err(error) if error.code == Code::NotFound => continue,
            entry => entry?,
        };
        if entry.block.parent.is_none()
            && matches!(entry.block.content, Content::Assistant | Content::Plan { plan: None })
        {
            return Ok(entry.portable_text());
        }
    }
    Ok(String::new())
}

/// Lays a later turn's change over what earlier turns did to the file.
fn add_change(files: &mut BTreeMap<String, ChangedFile>, mut file: ChangedFile) {
    use ChangedFileKind::{Created, Deleted, Modified, Renamed};
    if let Some(earlier) = files.remove(file.renamed_from.as_ref().unwrap_or(&file.path)) {
        (file.added, file.removed) = (file.added + earlier.added, file.removed + earlier.removed);
        match (earlier.kind, file.kind) {
            (Created, Deleted) => return,
            (Deleted, _) => file.kind = Modified,
            (_, Deleted) => file.path = earlier.renamed_from.unwrap_or(file.path),
            (Created | Renamed, _) => {
                (file.kind, file.renamed_from) = (earlier.kind, earlier.renamed_from);
            }
            _ => {}
        }
    }
    files.insert(file.path.clone(), file);
}

#[test]
fn a_file_that_one_turn_made_and_the_next_removed_is_no_change() {
    let file = |path: &str, kind: &str| {
        let json = serde_json::json!({"path": path, "kind": kind, "added": 1, "removed": 0, "authorship": "patch", "form": "text", "startsCollapsed": false});
        serde_json::from_value::<ChangedFile>(json).unwrap()
    };
    let mut files = BTreeMap::new();
    for (path, kind) in
        [("kept", "created"), ("passing", "created"), ("kept", "modified"), ("passing", "deleted")]
    {
        add_change(&mut files, file(path, kind));
    }
    assert_eq!(
        Vec::from_iter(files.into_values()),
        [ChangedFile { added: 2, ..file("kept", "created") }]
    );
}
