//! What `@selection` stands for. There is one selection, which serves every session whose root
//! holds its file.

use std::path::{Path, PathBuf};

use lectern_files::{Root, label};
use lectern_text::mentions;

use crate::error::{Code, Result};
use crate::session::SessionId;
use crate::{Lectern, blocking};

/// Lines of a file, counted from 1.
#[derive(Debug, Clone)]
pub struct Selection {
    /// Absolute, with its symlinks resolved.
    file: String,
    start_line: u32,
    end_line: u32,
}

impl Selection {
    /// As a session in `root` would mention it.
    pub(super) fn within(&self, root: &Root) -> Option<mentions::Selection<'_>> {
        let path = Path::new(&self.file).strip_prefix(root.path()).ok()?.to_str()?;
        Some(mentions::Selection { path, start_line: self.start_line, end_line: self.end_line })
    }
}

impl Lectern {
    /// `path` is absolute or from the session's root, and has to lie inside it.
    pub async fn set_selection(
        &self,
        session: SessionId,
        path: String,
        start_line: u32,
        end_line: u32,
    ) -> Result<()> {
        let root = self.with(move |hub| hub.root(session)).await?;
        self.select_within(vec![root], path, start_line, end_line).await
    }

    /// For an editor, which knows of no session. `path` has to lie in the root of some tab.
    pub async fn select(&self, path: String, start_line: u32, end_line: u32) -> Result<()> {
        let roots = self.with(|hub| hub.layout.tabs.iter().map(|&id| hub.root(id)).collect());
        self.select_within(roots.await?, path, start_line, end_line).await
    }

    async fn select_within(
        &self,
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
        self.with(move |hub| {
            hub.selection = Some(Selection { file, start_line, end_line });
            Ok(())
        })
        .await
    }
}
