//! With `LECTERN_TRANSPORT=ssh`, a scenario's engine is on another host, through a real ssh. That
//! host has the scratch's folders, so that the scenario can look at them, and the window has its own.

use std::path::PathBuf;

use lectern_config::Home;
use lectern_tests::{Remote, Scratch, eventually, write};

/// The host for a new window, if it is to have one, and that window's home.
pub async fn arrange(scratch: &Scratch, variables: &[(String, String)]) -> (Option<Remote>, Home) {
    let usual = Home::within(&scratch.lectern_home());
    let is_wanted = match std::env::var("LECTERN_TRANSPORT").as_deref() {
        Ok("ssh") => true,
        Ok("local") | Err(_) => false,
        Ok(other) => panic!("LECTERN_TRANSPORT is local or ssh, not {other}"),
    };
    // One that has begun here, with `keep_local`, a filled store or hosts of its own, stays here.
    let has_begun = usual.data.exists() || scratch.root().join("home/.ssh/config").exists();
    if !is_wanted || (has_begun && !window_folder(scratch).exists()) {
        return (None, usual);
    }
    let remote = Remote::sharing(scratch, variables.to_vec()).await;
    let home = Home::within(&window_folder(scratch));
    write(&home.settings, format!("ssh_args = {:?}\n", remote.ssh_args()));
    // A window shows what it remembers first, and a scenario is about what the engine has kept.
    for file in home.data.join("hosts/1").read_dir().into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with("transcript-") {
            std::fs::remove_file(file.path()).unwrap();
        }
    }
    (Some(remote), home)
}

/// A host's work outlives the window, and a scenario expects quitting to end it.
pub async fn end_engine(remote: &Remote) {
    let mut quit = tokio::process::Command::from(remote.command(&["lectern-host", "quit"]));
    quit.output().await.unwrap();
    eventually("the host's engine to end", async || remote.engine().is_none()).await;
}

fn window_folder(scratch: &Scratch) -> PathBuf {
    scratch.root().join("window")
}
