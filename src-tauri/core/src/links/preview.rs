//! Serves the preview pane and the tooltip's few lines.

use std::path::{Path, PathBuf};

use lectern_files::index::Index;
use lectern_files::label;
use lectern_files::preview::{Preview, PreviewLines, PreviewMatches, PreviewSnippet, Previews};
use lectern_text::links::FilePosition;
use serde::Serialize;
use ts_rs::TS;

use crate::error::{Code, Result};
use crate::session::SessionId;
use crate::{Lectern, blocking};

/// A rendered document is in the page whole, so a longer one is shown only as text.
const MAX_RENDERED_BYTES: usize = 1 << 20;

/// A file, and what there is to show of it.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewedFile {
    pub absolute_path: String,
    /// From the root, with symlinks resolved, as changes on disk name it.
    pub relative_path: String,
    pub content: Preview,
}

impl Lectern {
    pub async fn preview_file(
        &self,
        session: SessionId,
        path: String,
        position: FilePosition,
    ) -> Result<PreviewedFile> {
        self.preview(session, path, move |previews, index, path| {
            let root = index.root();
            let content = previews.open(root, path, position)?;
            // A deleted file has no real path.
            let real = root.confine(path).unwrap_or_else(|_| root.path().join(path));
            index.follow(real.parent().filter(|_| !real.is_dir()).unwrap_or(&real));
            let relative_path = root.relative(&real).unwrap_or(path.to_string_lossy()).into_owned();
            Ok(PreviewedFile { absolute_path: label(&real).into(), relative_path, content })
        })
        .await
    }

    pub async fn preview_lines(
        &self,
        session: SessionId,
        path: String,
        first: u32,
        count: u32,
        query: String,
    ) -> Result<PreviewLines> {
        self.preview(session, path, move |previews, index, path| {
            Ok(previews.lines(index.root(), path, first, count, &query)?)
        })
        .await
    }

    pub async fn preview_snippet(
        &self,
        session: SessionId,
        path: String,
        position: FilePosition,
    ) -> Result<Option<PreviewSnippet>> {
        self.preview(session, path, move |previews, index, path| {
            Ok(previews.snippet(index.root(), path, position)?)
        })
        .await
    }

    pub async fn preview_markdown(&self, session: SessionId, path: String) -> Result<Vec<String>> {
        self.preview(session, path, |previews, index, path| {
            let source = previews.source(index.root(), path)?;
            if source.len() > MAX_RENDERED_BYTES {
                return Err(Code::BadRequest.because(
                    "Markdown over 1 MB is shown only as text. Read its source instead.",
                ));
            }
            Ok(lectern_text::markdown::render(&source))
        })
        .await
    }

    pub async fn find_in_file(
        &self,
        session: SessionId,
        path: String,
        query: String,
    ) -> Result<PreviewMatches> {
        self.preview(session, path, move |previews, index, path| {
            Ok(previews.find(index.root(), path, &query)?)
        })
        .await
    }

    async fn preview<T: Send + 'static>(
        &self,
        session: SessionId,
        path: String,
        read: impl FnOnce(&Previews, &Index, &Path) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let index = self.index(session).await?;
        let previews = self.with(|hub| Ok(hub.links.previews.clone())).await?;
        blocking(move || read(&previews, &index, &PathBuf::from(path))).await
    }
}
