//! What a Codex is started with.

use std::os::unix::fs::symlink;

use lectern_tests::*;

use crate::client::Client;

#[tokio::test]
async fn codex_is_found_on_the_path_of_the_login_shell() {
    let scratch = Scratch::new();
    scratch.keep_local();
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

#[tokio::test]
async fn codex_git_the_set_up_and_editors_get_the_variables_of_the_login_shell() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let profile = "export PROVIDER_KEY=from-profile CHOICE=profile";
    write(scratch.root().join("home/.bash_profile"), profile);
    scratch.configure("model_providers.scripted.env_key", "PROVIDER_KEY");
    let folder = scratch.repository("app");
    write_hook(&folder, "post-checkout", r#"echo "hook: $PROVIDER_KEY $CHOICE"; exit 1"#);
    let client = Client::start_with(&scratch, &[("SHELL", "bash"), ("CHOICE", "inherited")]).await;
    let first = client.open_folder(folder).await.unwrap();
    let workspace = client.until_session(first, |_| true).await.workspace;

    let setup = "printenv PROVIDER_KEY CHOICE".into();
    let session = client.new_worktree_session(workspace, "side".into(), "main".into(), setup);
    let session = session.await.unwrap();
    client.until_shown(session).await;
    client.turn(session, "hello").await;
    assert_eq!(scratch.model.request("hello").await.key.as_deref(), Some("from-profile"));
    assert_eq!(client.lines().await[0], "command Done: from-profile\ninherited");
    let blocks = client.seen(|seen| format!("{:?}", seen.blocks));
    assert!(blocks.contains("hook: from-profile inherited"), "{blocks}");

    let noted = scratch.root().join("noted");
    let editor = format!("sh -c 'printenv PROVIDER_KEY > {}'", noted.display());
    scratch.set("file_open_editor", "custom").set("file_open_custom_command", editor);
    client.open_file(session, "README.md".into(), Default::default()).await.unwrap();
    let read = || std::fs::read_to_string(&noted).unwrap_or_default();
    eventually("the editor", async || read() == "from-profile\n").await;
}

#[tokio::test]
async fn a_login_shell_that_gives_nothing_is_named_and_stops_no_turn() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let client = Client::start_with(&scratch, &[("SHELL", "false")]).await;
    let session = client.open_folder(scratch.workspace("app")).await.unwrap();
    client.until_shown(session).await;
    client.turn(session, "hello").await;
    assert_eq!(client.lines().await, ["user Done: hello", "assistant Done: echo: hello"]);
    client
        .until("the toast", |seen| {
            let mut toasts = seen.updates.iter().filter(|update| update["type"] == "toast");
            toasts.any(|toast| toast.to_string().contains("login shell, false,")).then_some(())
        })
        .await;
}

#[tokio::test]
async fn an_unused_codex_stops_unless_something_waits_and_comes_back_unnoticed() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.set("backend_idle_seconds", 1).model.on("go", [escalated_command("true", "why")]);
    let (client, waiting) = Client::open(&scratch, &scratch.workspace("waiting")).await;
    client.send(waiting, "go".into()).await.unwrap();
    client.block("approval", lectern_model::BlockState::Waiting).await;

    let session = client.open_folder(scratch.workspace("app")).await.unwrap();
    client.until_shown(session).await;
    client.turn(session, "hello").await;
    scratch.until_one_codex().await;
    client.until_session(waiting, |session| session.turn_started_at.is_some()).await;
    client.turn(session, "again").await;
    assert_eq!(client.lines().await[2..], ["user Done: again", "assistant Done: echo: again"]);
    assert!(scratch.model.request("again").await.messages("user").contains(&"hello".into()));
}
