//! Serves the preview pane and the tooltip's few lines.

use std::path::{Path, PathBuf};

use lectern_config::blocking;
use lectern_files::index::Index;
use lectern_files::label;
use lectern_files::preview::{PreviewLines, PreviewMatches, PreviewSnippet, Previews};
use lectern_model::{Code, PreviewedFile, Result, SessionId};
use lectern_text::links::FilePosition;

use super::Links;
use crate::hub::Engine;
use crate::indexes;

/// A rendered document is in the page whole, so a longer one is shown only as text.
const MAX_RENDERED_BYTES: usize = 1 << 20;

pub async fn preview_file(
    engine: &Engine,
    session: SessionId,
    path: String,
    position: FilePosition,
) -> Result<PreviewedFile> {
    preview(engine, session, path, move |previews, index, path| {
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
    engine: &Engine,
    session: SessionId,
    path: String,
    first: u32,
    count: u32,
    query: String,
) -> Result<PreviewLines> {
    preview(engine, session, path, move |previews, index, path| {
        Ok(previews.lines(index.root(), path, first, count, &query)?)
    })
    .await
}

pub async fn preview_snippet(
    engine: &Engine,
    session: SessionId,
    path: String,
    position: FilePosition,
) -> Result<Option<PreviewSnippet>> {
    preview(engine, session, path, move |previews, index, path| {
        Ok(previews.snippet(index.root(), path, position)?)
    })
    .await
}

pub async fn preview_markdown(
    engine: &Engine,
    session: SessionId,
    path: String,
) -> Result<Vec<String>> {
    preview(engine, session, path, |previews, index, path| {
        let source = previews.source(index.root(), path)?;
        if source.len() > MAX_RENDERED_BYTES {
            return Err(Code::BadRequest
                .because("Markdown over 1 MB is shown only as text. Read its source instead."));
        }
        Ok(lectern_text::markdown::render(&source))
    })
    .await
}

pub async fn find_in_file(
    engine: &Engine,
    session: SessionId,
    path: String,
    query: String,
) -> Result<PreviewMatches> {
    preview(engine, session, path, move |previews, index, path| {
        Ok(previews.find(index.root(), path, &query)?)
    })
    .await
}

async fn preview<T: Send + 'static>(
    engine: &Engine,
    session: SessionId,
    path: String,
    read: impl FnOnce(&Previews, &Index, &Path) -> Result<T> + Send + 'static,
) -> Result<T> {
    let index = indexes::index(engine, session).await?;
    let previews = engine.with(|hub| Ok(hub.state::<Links>().previews.clone())).await?;
    blocking(move || read(&previews, &index, &PathBuf::from(path))).await
}
