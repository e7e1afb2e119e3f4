//! What `@selection` stands for. There is one selection, which serves every session whose root
//! holds its file.

use std::path::{Path, PathBuf};

use lectern_config::blocking;
use lectern_files::{Root, label};
use lectern_model::{Code, Result, SessionId};
use lectern_text::mentions;

use crate::hub::{Engine, Hub};

/// Lines of a file, counted from 1.
#[derive(Debug, Clone)]
pub struct Selection {
    /// Absolute, with its symlinks resolved.
    file: String,
    start_line: u32,
    end_line: u32,
}

#[derive(Default)]
struct Selected(Option<Selection>);

pub(super) fn current(hub: &Hub) -> Option<Selection> {
    hub.peek::<Selected>()?.0.clone()
}

impl Selection {
    /// As a session in `root` would mention it.
    pub(super) fn within(&self, root: &Root) -> Option<mentions::Selection<'_>> {
        let path = Path::new(&self.file).strip_prefix(root.path()).ok()?.to_str()?;
        Some(mentions::Selection { path, start_line: self.start_line, end_line: self.end_line })
    }
}

/// `path` is absolute or from the session's root, and has to lie inside it.
pub async fn set_selection(
    engine: &Engine,
    session: SessionId,
    path: String,
    start_line: u32,
    end_line: u32,
) -> Result<()> {
    let root = engine.with(move |hub| hub.root(session)).await?;
    select_within(engine, vec![root], path, start_line, end_line).await
}

/// For an editor, which knows of no session. `path` has to lie in the root of some tab.
pub async fn select(engine: &Engine, path: String, start_line: u32, end_line: u32) -> Result<()> {
    let roots = engine.with(|hub| hub.open_sessions().into_iter().map(|id| hub.root(id)).collect());
    select_within(engine, roots.await?, path, start_line, end_line).await
}

async fn select_within(
    engine: &Engine,
    roots: Vec<PathBuf>,
    path: String,
    start_line: u32,
    end_line: u32,
) -> Result<()> {
    if start_line == 0 || end_line == 0 {
        return Err(Code::BadRequest.because("Lines count from 1. Start at 1 or later."));
    }
    let file = blocking(move || {
        let inside = |root: &PathBuf| Root::new(root).ok()?.confine(Path::new(&path)).ok();
        roots.iter().filter_map(inside).find(|file| file.is_file()).ok_or_else(|| {
            Code::NotFound.because(format!(
                "{path} is not a file in the session's folder. Show a session that has it."
            ))
        })
    });
    let file = label(&file.await?).into_owned();
    engine
        .with(move |hub| {
            hub.state::<Selected>().0 = Some(Selection { file, start_line, end_line });
            Ok(())
        })
        .await
}
