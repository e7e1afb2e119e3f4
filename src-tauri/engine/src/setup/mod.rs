//! Shows and changes what Codex is set up to do. Codex keeps all of it, and every workspace's
//! process reads the same files, so a change is passed on to each that runs.

mod access;
mod account;
mod files;
mod folders;
mod guidance;
mod mcp;

use std::path::PathBuf;

pub use access::*;
pub use account::*;
pub use files::*;
pub use folders::*;
pub use guidance::*;
use lectern_codex::Codex;
use lectern_model::{Result, SessionId};
pub use mcp::*;

use crate::hub::Engine;
use crate::{backend, threads};

/// Whose set-up is meant.
struct Subject {
    codex: Codex,
    root: PathBuf,
    /// The session's, if it is loaded.
    thread: Option<String>,
}

/// Starts the workspace's Codex if need be.
async fn subject(engine: &Engine, id: SessionId) -> Result<Subject> {
    let root = threads::check_root(engine, id).await?;
    let workspace = engine.with(move |hub| Ok(hub.session(id)?.workspace)).await?;
    let codex = backend::codex(engine, workspace).await?;
    let thread = engine.with(move |hub| {
        let is_loaded = backend::get(hub, workspace).routes.serves(id);
        Ok(hub.session(id)?.thread.clone().filter(|_| is_loaded))
    });
    Ok(Subject { codex, root, thread: thread.await? })
}

async fn every_codex(engine: &Engine) -> Result<Vec<Codex>> {
    engine.with(|hub| Ok(backend::running(hub).into_iter().map(|(_, codex)| codex).collect())).await
}

/// After a change that a loaded thread can take up.
async fn reload_everywhere(engine: &Engine) -> Result<()> {
    for codex in every_codex(engine).await? {
        if let Err(error) = codex.reload_config().await {
            tracing::info!(%error, "a Codex did not reload, so its threads are loaded anew");
            codex.outdate_threads();
        }
    }
    Ok(())
}

/// After a change that a thread takes up only as it is loaded.
async fn outdate_everywhere(engine: &Engine) -> Result<()> {
    every_codex(engine).await?.iter().for_each(Codex::outdate_threads);
    Ok(())
}
