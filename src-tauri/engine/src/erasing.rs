//! Once the engine has closed the store, erases what deleted sessions have left on disk.

use std::sync::Arc;

use lectern_config::blocking;
use lectern_files::snapshot::Snapshots;
use lectern_model::Result;
use lectern_store::Store;

use crate::changes;
use crate::hub::Engine;

/// A failure loses nothing, and the next engine to close tries again.
pub struct Erasure(Option<Result<Arc<Snapshots>>>);

impl Erasure {
    /// While the hub still runs.
    pub async fn prepare(engine: &Engine) -> Self {
        match Store::owes_erasure(&engine.home.store()) {
            true => Self(Some(changes::snapshots(engine).await)),
            false => Self(None),
        }
    }

    /// Once all is saved.
    pub async fn run(self, engine: &Engine) {
        let Some(snapshots) = self.0 else { return };
        let folder = engine.home.store();
        let erased = blocking(move || Store::open(&folder)?.erase_deleted(&*snapshots?));
        if let Err(error) = erased.await {
            tracing::warn!(%error, "deleted sessions are not erased yet");
        }
    }
}
