//! File references: finding them in what the window shows, previewing them and opening them.

mod open;
mod preview;
mod print;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use lectern_files::preview::Previews;
use lectern_files::resolve::{HoverLimit, LinkPiece, LinkRun, Resolution, Resolver};
use lectern_text::links::FileReference;
pub use preview::PreviewedFile;
pub use print::{Listing, list};

use crate::error::{Code, Result};
use crate::session::SessionId;
use crate::{Lectern, blocking};

/// The most text that the window may have scanned in one call.
const MAX_BATCH_BYTES: usize = 8 << 20;

/// What the hub keeps for links.
#[derive(Default)]
pub struct Links {
    previews: Arc<Previews>,
    hovers: HashMap<SessionId, HoverLimit>,
}

impl Lectern {
    pub async fn link_runs(
        &self,
        session: SessionId,
        runs: Vec<LinkRun>,
    ) -> Result<Vec<Vec<LinkPiece>>> {
        if runs.iter().map(|run| run.text.len()).sum::<usize>() > MAX_BATCH_BYTES {
            return Err(Code::BadRequest.because("That is too much text to look for links in."));
        }
        let resolver = self.resolver(session).await?;
        blocking(move || Ok(resolver.link_runs(&runs))).await
    }

    pub async fn resolve_link(
        &self,
        session: SessionId,
        reference: FileReference,
        cwd: Option<String>,
        hover: bool,
    ) -> Result<Resolution> {
        let resolver = self.resolver(session).await?;
        if hover {
            let delay = self.with(move |hub| {
                Ok(hub.links.hovers.entry(session).or_default().delay(Instant::now()))
            });
            tokio::time::sleep(delay.await?).await;
        }
        blocking(move || Ok(resolver.resolve(&reference, cwd.as_deref().map(Path::new)))).await
    }

    async fn resolver(&self, session: SessionId) -> Result<Resolver> {
        Ok(Resolver::new(self.index(session).await?, dirs::home_dir()))
    }
}
