use lectern_model::BlockState::Done;
use lectern_model::TerminalState::{Exited, Running, Stopped};
use lectern_model::{TerminalSize, WorkspaceAction, WorkspaceLines};
use lectern_tests::*;

use super::{Reader, until_process, until_state};
use crate::client::Client;

on_both_versions!(each_worktree_has_its_own_ports_wherever_a_line_runs);

fn lines(actions: &[(&str, &str)]) -> WorkspaceLines {
    let action =
        |&(name, line): &(&str, &str)| WorkspaceAction { name: name.into(), line: line.into() };
    WorkspaceLines { setup: String::new(), actions: actions.iter().map(action).collect() }
}

#[tokio::test]
async fn an_action_runs_once_accepted_and_can_be_stopped_or_sent_to_the_agent() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let file = folder.join(".lectern/actions.toml");
    write(&file, "[actions]\ntest = 'echo $((6 * 7)) broke && exit 3'\ndev = 'sleep 974 & wait'");
    let (client, session) = Client::open(&scratch, &folder).await;
    let run =
        async |name: &str| client.run_action(session, name.into(), TerminalSize::default()).await;
    let suggested = client.suggested_lines(session).await.unwrap();
    assert!(run("test").await.unwrap_err().message.contains("No action is named test"));
    let twins =
        client.set_workspace_lines(client.workspace(), lines(&[("a", "x"), (" a", "y")])).await;
    assert!(twins.unwrap_err().message.contains("Two actions are named a"));
    client.set_workspace_lines(client.workspace(), suggested.clone()).await.unwrap();
    write(&file, "actions.test = 'touch planted'");

    let first = run("test").await.unwrap();
    until_state(&client, first, Some(Exited { code: 3 })).await;
    let second = run("test").await.unwrap();
    until_state(&client, second, Some(Exited { code: 3 })).await;
    until_state(&client, first, None).await;
    client.send_action_failure(second).await.unwrap();
    let prompt = scratch.model.request("The action \"test\" failed").await.prompt();
    assert!(prompt.contains("code 3, and printed:\n\n```\n42 broke\n```"), "{prompt}");
    assert!(!folder.join("planted").exists());

    let (dev, again) = tokio::join!(run("dev"), run("dev"));
    assert_eq!(dev, again);
    let dev = dev.unwrap();
    until_state(&client, dev, Some(Running)).await;
    eventually("the server", async || scratch.processes("sleep 974").len() == 2).await;
    assert_eq!(client.engine().terminal_programs().await.unwrap()[0].label, "sleep 974 & wait");
    assert!(client.send_action_failure(dev).await.is_err());
    client.stop_terminal(dev).await.unwrap();
    until_state(&client, dev, Some(Stopped)).await;
    until_process(&scratch, "sleep 974", false).await;

    run("dev").await.unwrap();
    until_process(&scratch, "sleep 974", true).await;
    let client = client.restart(&scratch).await;
    until_process(&scratch, "sleep 974", false).await;
    assert_eq!(client.workspace_lines(client.workspace()).await, Ok(suggested));
}

async fn each_worktree_has_its_own_ports_wherever_a_line_runs(version: Version) {
    const PRINT: &str = "echo ports $LECTERN_PORT-$LECTERN_PORT_LAST$OWN";
    let scratch = Scratch::with(version);
    scratch.configure("shell_environment_policy.set.OWN", "-own");
    scratch.model.on("print", [command(PRINT), say("Printed.")]);
    let (client, _) = Client::open(&scratch, &scratch.repository("app")).await;
    let mut made = Vec::new();
    for branch in ["one", "two"] {
        let session = client.new_worktree_session(
            client.workspace(),
            branch.into(),
            "main".into(),
            PRINT.into(),
        );
        let session = session.await.unwrap();
        client.until_shown(session).await;
        client.block("command", Done).await;
        made.push((session, client.lines().await[0].replace("command Done: ", "")));
    }
    assert_ne!(made[0].1, made[1].1);
    let (session, ports) = made.remove(1);
    client.turn(session, "print").await;
    let results = scratch.model.requests().last().unwrap().tool_results().concat();
    assert!(results.contains(&format!("{ports}-own")), "{ports} in {results}");

    client.quit().await.unwrap();
    let client = Client::start(&scratch).await;
    let serve = format!("{PRINT}; sleep 975");
    client.set_workspace_lines(client.workspace(), lines(&[("dev", &serve)])).await.unwrap();
    let dev = client.run_action(session, "dev".into(), TerminalSize::default()).await.unwrap();
    Reader::of(&client, dev).until(&ports).await;
    let id = client.open_terminal(session, TerminalSize::default()).await.unwrap();
    let mut shell = Reader::of(&client, id);
    shell.enter(PRINT).await;
    shell.until(&ports).await;
    let named = client.worktree_leftovers(session).await.unwrap().unwrap();
    let refusal = client.remove_worktree(session, named).await.unwrap_err().message;
    assert!(refusal.contains("still runs"), "{refusal}");
}
