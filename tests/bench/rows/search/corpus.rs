//! Sessions to search, the same on every run.

use std::fmt::Write;
use std::path::Path;

use lectern_config::Home;
use lectern_model::{
    Block, BlockId, BlockState, Content, Entry, Extras, Patch, Result, Session, SessionId,
    Workspace, WorkspaceId,
};
use lectern_store::{Batch, BlockWrite, Key, Store};
use serde_json::json;

const BLOCKS_PER_SESSION: u32 = 500;
const RARE: &str = "retry_budget_exhausted in src/net/wire_format.rs: 数据库连接失败";

/// Writes the same sessions to the store and to `plain`, and gives their size.
pub fn fill(home: &Home, plain: &Path, blocks: u32) -> Result<usize> {
    home.create()?;
    std::fs::create_dir(plain).expect("a folder");
    let store = Store::open(&home.store())?;
    let (mut words, mut bytes) = (Words(1), 0);
    let path = plain.display().to_string();
    let workspace: Workspace =
        serde_json::from_value(json!({"id": 1, "path": path, "name": "plain"}))
            .expect("a stored type");
    for session in 1..=blocks.div_ceil(BLOCKS_PER_SESSION) {
        let (mut batch, mut file) = (Batch::default(), String::new());
        batch.put(Key::Workspace(WorkspaceId(1)), &workspace)?;
        batch.put(
            Key::Session(SessionId(session)),
            &Session { id: SessionId(session), workspace: WorkspaceId(1), ..Session::default() },
        )?;
        let before = (session - 1) * BLOCKS_PER_SESSION;
        for id in 1..=BLOCKS_PER_SESSION.min(blocks - before) {
            let entry = entry(id, &mut words, (before + id) % 20_000 == 7);
            writeln!(file, "{}\n{}", entry.block.content.words().join("\n"), entry.text)
                .expect("room");
            let block = BlockWrite::whole(&entry, Patch { text_from: Some(0) });
            store.put_block(&mut batch, SessionId(session), block)?;
        }
        store.commit(batch)?;
        bytes += file.len();
        std::fs::write(plain.join(format!("{session}.txt")), file).expect("a file");
    }
    Ok(bytes)
}

/// Messages and commands in turn. One output in fifty is long.
fn entry(id: u32, words: &mut Words, has_rare: bool) -> Entry {
    let lines = if id % 100 == 1 { 200 } else { 1 + words.below(10) };
    let mut text: String = (0..lines).map(|_| words.line()).collect();
    text += if has_rare { RARE } else { "" };
    let command = json!({"line": words.line(), "cwd": "/", "explores": []});
    let content = match id % 2 {
        0 => Content::Assistant,
        _ => Content::Command {
            command: serde_json::from_value(command).expect("a stored type"),
            lines,
            by_user: false,
            check: false,
        },
    };
    let block = Block::new(BlockId(id), BlockState::Done, content);
    Entry { block, text, extras: Extras::default() }
}

/// The same made-up text on every run.
struct Words(u64);

impl Words {
    fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as u32 % end
    }

    fn line(&mut self) -> String {
        const PARTS: &str = "error test src net wire format retry budget exhaust parse the of in \
            build index session stream block read write file line 0 17 404 数据 失败 config value";
        let parts: Vec<_> = PARTS.split(' ').collect();
        let mut word = |_| {
            let [a, b] = [(); 2].map(|()| parts[self.below(parts.len() as u32) as usize]);
            format!("{a}{}{b} ", ["_", "/", " ", "."][self.below(4) as usize])
        };
        (0..5).map(&mut word).collect::<String>() + "\n"
    }
}
