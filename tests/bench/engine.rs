//! The engine, reached without a window.

use std::process::Stdio;

use lectern_config::Home;
use lectern_tests::{Scratch, eventually};
use lectern_workbench::Connection;
use tokio::process::{Child, Command};

/// Starts `serve`, and connects to it.
pub async fn serve(scratch: &Scratch) -> (Child, Connection) {
    let mut command = Command::from(scratch.host(&["serve"]));
    let server = command.stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    (server, connect(scratch).await)
}

/// A client that reads no frames.
pub async fn connect(scratch: &Scratch) -> Connection {
    let home = Home::within(&scratch.lectern_home());
    eventually("the engine", async || Connection::open(&home).await.unwrap()).await.0
}
