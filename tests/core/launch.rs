//! What a Codex is started with.

use std::os::unix::fs::symlink;

use lectern_tests::*;

use crate::client::Client;

#[tokio::test]
async fn codex_is_found_on_the_path_of_the_login_shell() {
    let scratch = Scratch::new();
    let tools = scratch.workspace("nvm bin");
    symlink(scratch.version.command(), tools.join("codex-by-nvm")).unwrap();
    let profile = format!("echo Welcome\nexport PATH='{}':$PATH\n", tools.display());
    for file in [".profile", ".zprofile"] {
        write(scratch.root().join("home").join(file), &profile);
    }
    scratch.set("backend_command", "codex-by-nvm");
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    assert_eq!(client.lines().await, ["user Done: hello", "assistant Done: echo: hello"]);
}
