//! Serves the preview pane and the tooltip's few lines.

use std::path::Path;

use lectern_config::blocking;
use lectern_files::editor::LocatedFile;
use lectern_files::preview::{Place, PreviewLines, PreviewMatches, PreviewSnippet, Previews};
use lectern_files::{Root, label};
use lectern_model::{Code, PreviewPath, PreviewedFile, Result, SessionId, renderable};
use lectern_text::links::FilePosition;

use super::Links;
use crate::hub::Engine;
use crate::{changes, indexes, roots};

pub async fn preview_file(
    engine: &Engine,
    session: SessionId,
    path: PreviewPath,
    position: FilePosition,
) -> Result<PreviewedFile> {
    let folder = engine.with(move |hub| hub.root(session)).await?;
    let index = indexes::index_unless_gone(engine, session).await?;
    preview(engine, session, path, move |previews, place| {
        let content = previews.open(place, position)?;
        let (real, relative) = match place {
            Place::Copy { path, .. } => (folder.join(path), label(path).into_owned()),
            Place::Disk(root, path) => {
                // A deleted file has no real path.
                let real = root.confine(path).unwrap_or_else(|_| root.path().join(path));
                let watched = real.parent().filter(|_| !real.is_dir()).unwrap_or(&real);
                // A file in an added folder goes by its whole path.
                let own = index.filter(|index| index.root() == root);
                own.as_ref().inspect(|index| index.follow(watched));
                let relative = own.and_then(|_| root.relative(&real));
                let relative = relative.unwrap_or(path.to_string_lossy()).into_owned();
                (real, relative)
            }
        };
        Ok(PreviewedFile { absolute_path: label(&real).into(), relative_path: relative, content })
    })
    .await
}

pub async fn preview_lines(
    engine: &Engine,
    session: SessionId,
    path: PreviewPath,
    first: u32,
    count: u32,
    query: String,
) -> Result<PreviewLines> {
    preview(engine, session, path, move |previews, place| {
        Ok(previews.lines(place, first, count, &query)?)
    })
    .await
}

pub async fn preview_snippet(
    engine: &Engine,
    session: SessionId,
    path: PreviewPath,
    position: FilePosition,
) -> Result<Option<PreviewSnippet>> {
    preview(engine, session, path, move |previews, place| Ok(previews.snippet(place, position)?))
        .await
}

pub async fn markdown_source(
    engine: &Engine,
    session: SessionId,
    path: PreviewPath,
) -> Result<String> {
    preview(engine, session, path, |previews, place| renderable(previews.source(place)?)).await
}

pub async fn locate_file(engine: &Engine, session: SessionId, path: String) -> Result<LocatedFile> {
    let within = path.clone();
    let folder = engine.with(move |hub| roots::folder_holding(hub, session, within)).await?;
    blocking(move || {
        let root = Root::new(&folder)
            .map_err(|error| Code::NotFound.because(format!("{}: {error}.", folder.display())))?;
        let real = root.confine(Path::new(&path))?;
        let (root, path) = (label(root.path()).into(), label(&real).into());
        Ok(LocatedFile { root, path, is_folder: real.is_dir() })
    })
    .await
}

pub async fn find_in_file(
    engine: &Engine,
    session: SessionId,
    path: PreviewPath,
    query: String,
) -> Result<PreviewMatches> {
    preview(engine, session, path, move |previews, place| Ok(previews.find(place, &query)?)).await
}

async fn preview<T: Send + 'static>(
    engine: &Engine,
    session: SessionId,
    path: PreviewPath,
    read: impl FnOnce(&Previews, Place) -> Result<T> + Send + 'static,
) -> Result<T> {
    let previews = engine.with(|hub| Ok(hub.state::<Links>().previews.clone())).await?;
    match path {
        PreviewPath::Today(path) => {
            let added = indexes::added(engine, session).await?;
            let index =
                match added.into_iter().find(|it| Path::new(&path).starts_with(it.root().path())) {
                    Some(index) => index,
                    None => indexes::index(engine, session).await?,
                };
            blocking(move || read(&previews, Place::Disk(index.root(), Path::new(&path)))).await
        }
        PreviewPath::Earlier { path, copy } => {
            changes::with_snapshots(engine, move |store| {
                let (path, bytes) = (Path::new(&path), store.copy(&copy)?);
                read(&previews, Place::Copy { path, name: &copy, bytes: &bytes })
            })
            .await
        }
    }
}
