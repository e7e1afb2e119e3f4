//! The parts of a block that the window fetches only when they are opened, and how the user left a
//! transcript.

use lectern_config::blocking;
use lectern_model::{
    BlockId, BlockRef, Code, Content, Entry, Fold, Result, ScrollPosition, SessionId,
};
use lectern_store::Text;
use lectern_text::diff::{self, DiffLine};

use crate::hub::{Engine, Hub};

const OPEN_DETAILS_LIMIT: usize = 500;
const OUTPUT_PAGE_LIMIT: usize = 2000;

pub async fn entry(engine: &Engine, at: BlockRef) -> Result<Entry> {
    engine.entry(at).await
}

pub async fn block_details(engine: &Engine, at: BlockRef) -> Result<Vec<String>> {
    Ok(entry(engine, at).await?.extras.details)
}

pub async fn patch_lines(engine: &Engine, at: BlockRef, file: u32) -> Result<Vec<DiffLine>> {
    let Entry { block, extras, .. } = entry(engine, at).await?;
    let files = match block.content {
        Content::Changes { files } | Content::Approval { files, .. } => files,
        _ => Vec::new(),
    };
    let found = files.into_iter().zip(extras.details).nth(file as usize);
    let (file, hunks) =
        found.ok_or_else(|| Code::NotFound.because("The patch has no such file."))?;
    blocking(move || Ok(diff::from_hunks(file.path.as_ref(), &hunks))).await
}

pub async fn output_text(engine: &Engine, at: BlockRef, from: u32, count: u32) -> Result<String> {
    let (from, count) = (from as usize, OUTPUT_PAGE_LIMIT.min(count as usize));
    // Output can be huge, so the hub copies only the page, and reads no file.
    let find = move |hub: &mut Hub| match hub.conversation(at.session)?.transcript.entry(at.id) {
        Some(entry) => {
            let page = entry.text.split_inclusive('\n').skip(from).take(count).collect();
            Ok((Text::Inline(page), 0))
        }
        None => {
            let stored = hub.store().blocks(at.session, at.parent, at.id..=at.id)?.next();
            let missing = || Code::NotFound.because("That block is not in the session.");
            Ok((stored.ok_or_else(missing)??.1, from))
        }
    };
    let (text, from) = engine.with(find).await?;
    let lines = blocking(move || text.lines(from, count)).await;
    lines.inspect_err(|error| engine.note_loss(at, error))
}

pub async fn set_open(engine: &Engine, session: SessionId, key: String, open: bool) -> Result<()> {
    engine
        .with(move |hub| {
            hub.edit_conversation(session, |conversation| {
                let keys = &mut conversation.notes.view.open;
                keys.remove(&key);
                if open {
                    if keys.len() >= OPEN_DETAILS_LIMIT {
                        keys.pop_first();
                    }
                    keys.insert(key);
                }
            })
        })
        .await
}

pub async fn unfold(engine: &Engine, at: BlockRef) -> Result<Option<BlockId>> {
    let find = engine.with(move |hub| {
        let Some(first) = hub.unread(at)?.block.step_of else { return Ok(None) };
        let fold = hub.unread(BlockRef { id: first, ..at })?.block.fold;
        Ok(fold.filter(|fold| fold.hides(at.id)).map(|_| first))
    });
    let first = find.await?;
    if let Some(first) = first {
        set_open(engine, at.session, Fold::key(first), true).await?;
    }
    Ok(first)
}

pub async fn set_place(
    engine: &Engine,
    session: SessionId,
    place: Option<ScrollPosition>,
) -> Result<()> {
    engine.with(move |hub| hub.edit_conversation(session, |c| c.notes.view.place = place)).await
}
