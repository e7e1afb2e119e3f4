use lectern_model::{TerminalOutput, TerminalSize, TerminalState};
use lectern_tests::*;

use super::{Reader, until_process, until_state};
use crate::client::Client;

const SIZE: TerminalSize = TerminalSize { columns: 120, rows: 30 };

#[tokio::test]
async fn a_login_shell_runs_in_the_root_and_only_its_jobs_count_as_work() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    write(folder.join("sub/file"), "");
    // A function reaches no shell but one that reads the profile itself.
    write(scratch.root().join("home/.bash_profile"), "greet() { echo \"[$*]\"; }");
    let (client, session) = Client::open(&scratch, &folder).await;
    let id = client.open_terminal(session, SIZE).await.unwrap();
    let mut shell = Reader::of(&client, id);
    shell.enter("greet $TERM $(stty size) $PWD").await;
    shell.until(&format!("[xterm-256color 30 120 {}]", folder.display())).await;
    client.resize_terminal(id, TerminalSize { columns: 90, rows: 20 }).await.unwrap();
    shell.enter("cd sub; greet $(stty size)").await;
    shell.until("[20 90]").await;
    assert_eq!(
        client.terminal_folder(id).await.unwrap().unwrap(),
        format!("{}/sub", folder.display())
    );
    assert!(!client.is_at_work().await.unwrap());

    shell.enter("sleep 971 & sleep 972 | cat").await;
    let labels = async || {
        let mut all = Vec::from_iter(
            client.engine().terminal_programs().await.unwrap().into_iter().map(|it| it.label),
        );
        all.sort();
        all
    };
    eventually("both jobs", async || labels().await == ["sleep 971", "sleep 972"]).await;
    assert!(client.is_at_work().await.unwrap());
    client.write_terminal(id, vec![3]).await.unwrap();
    eventually("Ctrl+C", async || labels().await == ["sleep 971"]).await;
    client.close_terminal(id).await.unwrap();
    until_process(&scratch, "sleep 971", false).await;

    let left = client.open_terminal(session, SIZE).await.unwrap();
    until_state(&client, left, Some(TerminalState::Running)).await;
    Reader::of(&client, left).enter("exit 3").await;
    until_state(&client, left, None).await;

    let stubborn = client.open_terminal(session, SIZE).await.unwrap();
    Reader::of(&client, stubborn).enter("trap '' HUP; sleep 973").await;
    until_process(&scratch, "sleep 973", true).await;
    client.close_session(session).await.unwrap();
    until_process(&scratch, "sleep 973", false).await;
}

#[tokio::test]
async fn a_flood_that_nobody_reads_goes_on_and_only_its_end_is_kept() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    let id = client.open_terminal(session, SIZE).await.unwrap();
    let mut shell = Reader::of(&client, id);
    shell.enter("echo $((6 * 7))!").await;
    shell.until("42!").await;
    shell.enter("yes 'one more line of a long build' | head -c 5000000; echo $((7 * 7))!").await;
    let replay = eventually("the end", async || {
        let replay = client.replay_terminal(id).await.unwrap();
        let text = String::from_iter(replay.parts.iter().map(|(_, text)| text.as_str()));
        text.contains("49!").then_some((text.len(), replay.next))
    });
    let (length, next) = replay.await;
    assert!(length < 1_100_000 && next > 5e6, "{length} of {next}");
    assert_eq!(client.read_terminal(id, shell.next, 0).await, Ok(TerminalOutput::Missed));
}

#[tokio::test]
async fn a_shell_that_cannot_start_says_why() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let client = Client::start_with(&scratch, &[("SHELL", "/no/such/shell")]).await;
    let session = client.open_folder(folder.clone()).await.unwrap();
    let refusal = client.open_terminal(session, SIZE).await.unwrap_err().message;
    assert!(refusal.contains("your shell, /no/such/shell"), "{refusal}");
    client.quit().await.unwrap();

    write(scratch.root().join("home/.bash_profile"), "echo broken profile; exit 4");
    let (client, session) = Client::open(&scratch, &folder).await;
    let id = client.open_terminal(session, SIZE).await.unwrap();
    until_state(&client, id, Some(TerminalState::Exited { code: 4 })).await;
    Reader::of(&client, id).until("broken profile").await;
}
