//! File references: finding them in what the window shows, and previewing them.

mod preview;
mod written;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use lectern_config::blocking;
use lectern_files::LinkErrorCode;
use lectern_files::preview::Previews;
use lectern_files::resolve::{self, HoverLimit, LinkPiece, Resolution, Resolver, Tracer};
use lectern_files::snapshot::{AppliedPatch, Snapshots};
use lectern_model::{BlockRef, Code, Result, SessionId, ShownRun};
use lectern_text::links::FileReference;
pub use preview::{
    find_in_file, locate_file, markdown_source, preview_file, preview_lines, preview_snippet,
};

use crate::hub::Engine;
use crate::{changes, indexes};

/// The most text that the window may have scanned in one call.
const MAX_BATCH_BYTES: usize = 8 << 20;

/// What the hub keeps for links.
#[derive(Default)]
struct Links {
    previews: Arc<Previews>,
    hovers: HashMap<SessionId, HoverLimit>,
}

pub async fn link_runs(
    engine: &Engine,
    session: SessionId,
    runs: Vec<ShownRun>,
) -> Result<Vec<Vec<LinkPiece>>> {
    let (runs, blocks): (Vec<_>, Vec<_>) = runs.into_iter().map(|it| (it.run, it.at)).unzip();
    if runs.iter().map(|run| run.text.len()).sum::<usize>() > MAX_BATCH_BYTES {
        return Err(Code::BadRequest.because("That is too much text to look for links in."));
    }
    let times: Vec<_> = engine
        .with(move |hub| {
            let mut known = HashMap::new();
            let mut time = |at: BlockRef| {
                *known.entry(at.id).or_insert_with(|| hub.unread(at).ok()?.block.time)
            };
            Ok(blocks.into_iter().map(|at| time(at?)).collect())
        })
        .await?;
    let folder = Folder::of(engine, session).await?;
    blocking(move || {
        let mut tracers = HashMap::new();
        Ok(resolve::link_runs(folder.today.as_ref(), &runs, |run, reading, reach| {
            // Any word can be offered, and most are not worth opening a snapshot for.
            let is_likely = reading.position.line.is_some() || reading.path.contains('/');
            let (time, cwd) = (times[run], runs[run].cwd.as_deref().map(Path::new));
            (is_likely || folder.today.is_none())
                && (tracers.entry(time.map(f64::to_bits)))
                    .or_insert_with(|| folder.tracer(time, &[]))
                    .as_ref()
                    .is_some_and(|tracer| tracer.knew(reading, cwd, reach))
        }))
    })
    .await
}

pub async fn resolve_link(
    engine: &Engine,
    session: SessionId,
    reference: FileReference,
    cwd: Option<String>,
    at: Option<BlockRef>,
    hover: bool,
) -> Result<Resolution> {
    let folder = Folder::of(engine, session).await?;
    if hover {
        let delay = engine.with(move |hub| {
            Ok(hub.state::<Links>().hovers.entry(session).or_default().delay(Instant::now()))
        });
        tokio::time::sleep(delay.await?).await;
    }
    // A reference whose past cannot be read still leads to where it points today.
    let written = match at {
        Some(at) => written::when(engine, at).await.inspect_err(note_untraced).ok().flatten(),
        None => None,
    };
    blocking(move || {
        let cwd = cwd.as_deref().map(Path::new);
        let today = match &folder.today {
            Some(resolver) => resolver.resolve(&reference, cwd),
            None => Resolution::Error { error: LinkErrorCode::NotFound.into() },
        };
        let (time, later) = written.map_or((None, Vec::new()), |it| (Some(it.time), it.later));
        let Some(tracer) = folder.tracer(time, &later) else { return Ok(today) };
        Ok(tracer
            .follow(&reference, cwd, today.clone())
            .inspect_err(note_untraced)
            .unwrap_or(today))
    })
    .await
}

/// A session's root, on disk and in the snapshots.
struct Folder {
    path: PathBuf,
    /// Absent if the root is gone.
    today: Option<Resolver>,
    snapshots: Option<Arc<Snapshots>>,
}

impl Folder {
    async fn of(engine: &Engine, session: SessionId) -> Result<Self> {
        let index = indexes::index_unless_gone(engine, session).await?;
        let added = indexes::added(engine, session).await?;
        Ok(Self {
            path: engine.with(move |hub| hub.root(session)).await?,
            today: index.map(|index| Resolver::new(index, dirs::home_dir()).with_added(added)),
            snapshots: changes::snapshots(engine).await.inspect_err(note_untraced).ok(),
        })
    }

    /// For references written at `time`. A root that is gone falls back on its last snapshot.
    fn tracer<'a>(&'a self, time: Option<f64>, later: &'a [AppliedPatch]) -> Option<Tracer<'a>> {
        let (store, root) = (self.snapshots.as_deref()?, self.today.as_ref().map(Resolver::root));
        let then = time.and_then(|time| {
            store.first_after(&self.path, time).inspect_err(note_untraced).ok()?
        });
        let past = then.or_else(|| root.is_none().then(|| store.last_of(&self.path))?)?;
        Some(Tracer { store, past, later, root })
    }
}

fn note_untraced(error: &impl Display) {
    tracing::warn!(%error, "could not follow a link through the snapshots");
}
