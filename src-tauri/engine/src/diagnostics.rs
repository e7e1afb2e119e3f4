//! What the Diagnostics view shows.

use lectern_files::metrics;
use lectern_model::{BackendReport, Diagnostics, Result};

use crate::backend;
use crate::hub::Engine;

pub async fn diagnostics(engine: &Engine) -> Result<Diagnostics> {
    let [settings, logs] =
        [&engine.home.settings, &engine.home.logs].map(|path| path.display().to_string());
    engine
        .with(move |hub| {
            let listed: Vec<_> =
                hub.workspaces().filter(|it| !it.removed).map(|it| it.id).collect();
            let backends = listed.into_iter().map(|workspace| {
                let backend = backend::get(hub, workspace);
                let process = backend.process();
                BackendReport {
                    workspace,
                    state: backend.state().clone(),
                    version: process.as_ref().map(|codex| codex.version().to_owned()),
                    stderr: process.map(|codex| codex.stderr()),
                }
            });
            let version = env!("CARGO_PKG_VERSION").to_owned();
            let (backends, metrics) = (backends.collect(), metrics::current());
            Ok(Diagnostics { version, settings, logs, backends, metrics })
        })
        .await
}
