//! For running an engine and a workbench with no window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lectern_config::Home;
use lectern_engine::Server;
use lectern_model::Result;
use lectern_workbench::{Desktop, EngineCommand, Workbench};

/// A desktop that does nothing. The window's tests cover the real one.
pub struct NoDesktop;

impl Desktop for NoDesktop {
    fn pick_folder(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn open_url(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn open_path(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn copy(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn raise(&self) {}
}

/// An engine in this process, and a workbench on its socket. The engine ends when that quits.
pub async fn open_workbench(home: Home, environment: Vec<(String, String)>) -> Workbench {
    let server = Server::start(home.clone(), environment.clone()).unwrap();
    tokio::spawn(server.run(std::future::pending()));
    // It starts no engine, but is there to be copied to a host.
    let never = EngineCommand(crate::built("lectern-host"), vec!["--version".into()]);
    Workbench::open(home, never, Arc::new(NoDesktop), environment).await.unwrap().unwrap()
}
