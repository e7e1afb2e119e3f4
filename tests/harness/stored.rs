//! A store as long use leaves it, written directly because real turns would take hours.

use lectern_config::Home;
use lectern_model::{Block, BlockState, Content, Entry, Extras, Fold, Layout, Patch, Session};
use lectern_store::{Batch, BlockWrite, Key, Store};
use serde_json::json;

use crate::{Scratch, texts};
use lectern_model::BlockId;
use lectern_model::SessionId;
use lectern_model::WorkspaceId;

impl Scratch {
    /// Gives the workspace `app` the sessions "Session 1" and up, with these numbers of messages,
    /// of which Codex knows nothing. The first two are tabs, and the first is active. Each even
    /// block is an answer that ends with "End of block N."
    pub fn store_sessions(&self, lengths: &[u32]) {
        self.store_blocks(lengths, message);
    }

    /// Likewise with these numbers of blocks, of which each 50 are 22 messages and, before the last
    /// of those, a fold of 28 commands.
    pub fn store_sessions_with_folds(&self, lengths: &[u32]) {
        self.store_blocks(lengths, |id| if is_stored_step(id) { step(id) } else { message(id) });
    }

    fn store_blocks(&self, lengths: &[u32], block: impl Fn(u32) -> Entry) {
        let home = Home::within(&self.lectern_home());
        home.create().unwrap();
        let store = Store::open(&home.store()).unwrap();
        let mut batch = Batch::default();
        let workspace = json!({"id": 1, "path": self.workspace("app"), "name": "app"});
        batch.put(Key::Workspace(WorkspaceId(1)), &workspace).unwrap();
        let tabs = (1..).map(SessionId).take(lengths.len().min(2)).collect();
        batch
            .put(
                Key::Layout,
                &Layout {
                    tabs,
                    active: Some(SessionId(1)),
                    workspace: Some(WorkspaceId(1)),
                    ..Layout::default()
                },
            )
            .unwrap();
        for (id, &length) in (1..).map(SessionId).zip(lengths) {
            let (title, updated_at) = (Some(format!("Session {id}")), 1.7e12 - f64::from(id.0));
            let session =
                Session { id, workspace: WorkspaceId(1), title, updated_at, ..Session::default() };
            batch.put(Key::Session(id), &session).unwrap();
            let notes = json!({"notes": {}, "bookmark": {"last_id": length}});
            batch.put(Key::Notes(id), &notes).unwrap();
            for entry in (1..=length).map(&block) {
                let block = BlockWrite::whole(&entry, Patch { text_from: Some(0) });
                store.put_block(&mut batch, id, block).unwrap();
            }
            // A store never holds one huge batch, which sled would be slow to open.
            if length > 100 || id.0 % 100 == 0 {
                store.commit(std::mem::take(&mut batch)).unwrap();
            }
        }
        store.commit(batch).unwrap();
    }
}

const PERIOD: u32 = 50;
const FIRST_STEP: u32 = 22;

/// Whether [`Scratch::store_sessions_with_folds`] makes this block a command.
pub fn is_stored_step(id: u32) -> bool {
    id % PERIOD >= FIRST_STEP
}

fn step(id: u32) -> Entry {
    let command =
        json!({"line": format!("make part{id}"), "cwd": "/", "explores": [], "exitCode": 0});
    let content =
        serde_json::from_value(json!({"kind": "command", "command": command, "lines": 40}));
    let (first, steps) = (id - id % PERIOD + FIRST_STEP, PERIOD - FIRST_STEP);
    let last = BlockId(first + steps - 1);
    let fold = Fold { last, steps, commands: steps, worked_ms: Some(9e4), ..Fold::default() };
    let block = Block {
        step_of: Some(BlockId(first)),
        fold: (id == first).then(|| fold.into()),
        ..Block::new(BlockId(id), BlockState::Done, content.unwrap())
    };
    Entry { block, text: "Compiling one more part\n".repeat(40), extras: Extras::default() }
}

fn message(id: u32) -> Entry {
    let (content, text) = if id.is_multiple_of(2) {
        (Content::Assistant, format!("{}End of block {id}.", texts::section(id as usize)))
    } else {
        (
            serde_json::from_value(json!({"kind": "user"})).unwrap(),
            format!("Why is order {id} wrong?"),
        )
    };
    let block = Block { time: Some(1.7e12), ..Block::new(BlockId(id), BlockState::Done, content) };
    Entry { block, text, extras: Extras::default() }
}
