//! What the Diagnostics view shows.

use lectern_files::metrics::{self, FileMetrics};
use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::workspace::WorkspaceId;
use crate::{BackendState, Lectern};

#[derive(Debug, Serialize, TS)]
pub struct Diagnostics {
    /// Lectern's own.
    pub version: String,
    pub backends: Vec<BackendReport>,
    pub metrics: FileMetrics,
}

/// One workspace's Codex. The details are those of a process that is running.
#[derive(Debug, Serialize, TS)]
pub struct BackendReport {
    pub workspace: WorkspaceId,
    pub state: BackendState,
    pub version: Option<String>,
    pub stderr: Option<String>,
}

impl Lectern {
    pub async fn diagnostics(&self) -> Result<Diagnostics> {
        self.with(|hub| {
            let listed = hub.workspaces.values().filter(|workspace| !workspace.removed);
            let backends = listed.map(|workspace| {
                let backend = hub.backends.get(&workspace.id);
                let process = backend.and_then(|backend| backend.process.as_ref());
                BackendReport {
                    workspace: workspace.id,
                    state: backend.map(|backend| backend.state.clone()).unwrap_or_default(),
                    version: process.map(|codex| codex.version().to_owned()),
                    stderr: process.map(|codex| codex.stderr()),
                }
            });
            let version = env!("CARGO_PKG_VERSION").to_owned();
            Ok(Diagnostics { version, backends: backends.collect(), metrics: metrics::current() })
        })
        .await
    }
}
