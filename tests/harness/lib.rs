//! What the scenarios and the demo stand on. Only the model is scripted: Codex, git and the window
//! are real. Every helper panics when it fails, saying what it saw.
//!
//! ```text
//! let scratch = Scratch::new();
//! scratch.model.on("build it", [command("make"), say("Built.")]);
//! let window = Window::open(&scratch, &[&scratch.repository("app")]).await;
//! window.send("build it").await;
//! window.wait_for(("[data-block=assistant]", "Built.")).await;
//! ```

mod awkward;
mod bus;
mod clock;
mod disk;
mod forge;
mod issuer;
mod model;
mod no_desktop;
mod outside;
mod processes;
mod remote;
mod scratch;
mod stored;
mod temporary;
pub mod texts;
mod user;
mod wait;
mod window;

use std::path::PathBuf;

pub use awkward::{SlowCheckout, commit_all, write_hook};
pub use bus::Bus;
pub use clock::Clock;
pub use disk::Disk;
pub use forge::Forge;
pub use issuer::{Issuer, browse};
pub use lectern_model::{BlockId, Commands, SessionId, WorkspaceId};
pub use model::*;
pub use no_desktop::open_workbench;
pub use processes::{Process, is_running, kill, signal};
pub use remote::{PASSWORD, Remote};
pub use scratch::{Scratch, Version, git, write, write_program};
pub use stored::is_stored_step;
pub use user::{passed_as_ordinary_user, set_mode};
pub use wait::{Verdict, eventually};
pub use window::{
    COMPOSER, Keys, Target, Undriven, Window, button, launch_script_bytes, time_to_take,
};

/// A program of this workspace, from the folder that `LECTERN_PROGRAMS` names, or else from the
/// same build as the running one.
pub fn built(program: &str) -> PathBuf {
    match std::env::var_os("LECTERN_PROGRAMS") {
        Some(folder) => find([folder.as_ref()], program),
        None => built_with_this(program),
    }
}

fn built_with_this(program: &str) -> PathBuf {
    find(std::env::current_exe().unwrap().ancestors().skip(1).take(2), program)
}

fn find<'a>(folders: impl IntoIterator<Item = &'a std::path::Path>, program: &str) -> PathBuf {
    let found = folders.into_iter().map(|folder| folder.join(program)).find(|path| path.is_file());
    found.unwrap_or_else(|| panic!("{program} is not built: see docs/contributors/contributing.md"))
}

/// The script of the reference memory server, from the makers of MCP. Node.js runs it.
pub fn memory_server() -> String {
    let package = "node_modules/@modelcontextprotocol/server-memory";
    let path = format!("{}/{package}/dist/index.js", env!("CARGO_MANIFEST_DIR"));
    assert!(std::path::Path::new(&path).is_file(), "{path} is missing: run scripts/setup");
    path
}

/// Makes two tests of each `async fn(Version)`.
#[macro_export]
macro_rules! on_both_versions {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn current() {
                super::$test($crate::Version::Current).await;
            }

            #[tokio::test]
            async fn legacy() {
                super::$test($crate::Version::Legacy).await;
            }
        }
    )*};
}
