//! File references: finding them in what the window shows, and previewing them.

mod preview;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use lectern_config::blocking;
use lectern_files::preview::Previews;
use lectern_files::resolve::{HoverLimit, LinkPiece, LinkRun, Resolution, Resolver};
use lectern_model::{Code, Result, SessionId};
use lectern_text::links::FileReference;
pub use preview::{find_in_file, preview_file, preview_lines, preview_markdown, preview_snippet};

use crate::hub::Engine;
use crate::indexes;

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
    runs: Vec<LinkRun>,
) -> Result<Vec<Vec<LinkPiece>>> {
    if runs.iter().map(|run| run.text.len()).sum::<usize>() > MAX_BATCH_BYTES {
        return Err(Code::BadRequest.because("That is too much text to look for links in."));
    }
    let resolver = resolver(engine, session).await?;
    blocking(move || Ok(resolver.link_runs(&runs))).await
}

pub async fn resolve_link(
    engine: &Engine,
    session: SessionId,
    reference: FileReference,
    cwd: Option<String>,
    hover: bool,
) -> Result<Resolution> {
    let resolver = resolver(engine, session).await?;
    if hover {
        let delay = engine.with(move |hub| {
            Ok(hub.state::<Links>().hovers.entry(session).or_default().delay(Instant::now()))
        });
        tokio::time::sleep(delay.await?).await;
    }
    blocking(move || Ok(resolver.resolve(&reference, cwd.as_deref().map(Path::new)))).await
}

async fn resolver(engine: &Engine, session: SessionId) -> Result<Resolver> {
    Ok(Resolver::new(indexes::index(engine, session).await?, dirs::home_dir()))
}
