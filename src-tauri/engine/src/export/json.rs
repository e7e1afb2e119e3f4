//! A session as one JSON document. Scripts read it, so it only ever gains keys, and they are spelled
//! out here rather than taken from the types that clients are sent.

use std::collections::BTreeSet;

use lectern_model::{Block, BlockId, Entry, Listed};
use lectern_text::ansi;
use serde_json::{Value, json};

const VERSION: u32 = 1;

/// `incomplete` are the blocks that the store has lost a part of.
pub fn document(
    session: &Listed,
    entries: impl Iterator<Item = Entry>,
    incomplete: BTreeSet<BlockId>,
) -> String {
    let session = json!({
        "id": session.id,
        "title": session.title,
        "workspace": session.workspace,
        "thread": session.thread,
        "closed": session.closed,
        "updatedAt": session.updated_at,
    });
    let mut document = json!({ "version": VERSION, "session": session });
    document["blocks"] = entries.map(block).collect();
    if !incomplete.is_empty() {
        document["incomplete"] = json!(incomplete);
    }
    format!("{document:#}\n")
}

/// Its state and its content are as they are stored, which the store's samples hold still.
fn block(Entry { block, text, extras }: Entry) -> Value {
    let Block { id, parent, turn, state, content, time, .. } = block;
    let mut block = json!({ "id": id, "parent": parent });
    if let Some(turn) = turn {
        block["turn"] = turn.into();
    }
    if let Some(time) = time {
        block["time"] = time.into();
    }
    block["state"] = json!(state);
    block["content"] = content.to_stored();
    block["text"] = if content.is_markdown() { text } else { ansi::strip(&text) }.into();
    block["details"] = extras.details.into();
    block
}
