//! `lectern sessions` and `lectern export`, with Lectern running and without.

use std::process::Stdio;

use lectern_model::BlockState::{Done, Running};
use lectern_tests::*;
use serde_json::{Value, json};

use crate::client::Client;

/// Off the runtime, which may have to answer it.
pub async fn run(scratch: &Scratch, args: &[&str]) -> Result<String, String> {
    let mut command = scratch.cli(args);
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

pub async fn run_json(scratch: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&run(scratch, args).await.unwrap()).unwrap()
}

#[tokio::test]
async fn a_session_prints_the_same_with_lectern_running_and_without() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    write(folder.join("fence.sh"), r"printf '\033[1m```\033[0m\n'; exit 3");
    let steps = [
        think("Look first."),
        command("sh fence.sh"),
        add_file("a.txt", "one\n"),
        say("Cut short:\n\n```rs\nfn"),
    ];
    scratch.model.on("Fix", steps);
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "Fix <b>it</b>").await;
    client.turn(session, "Thanks").await;

    let print_all = async || {
        let mut markdown = run(&scratch, &["export", "1"]).await.unwrap();
        // Codex's own warnings depend on the machine.
        markdown.drain(markdown.find("/app`").unwrap() + 5..markdown.find("\n\n## You").unwrap());
        let document = run_json(&scratch, &["export", "1", "--format", "json"]).await;
        (markdown, document, run_json(&scratch, &["sessions", "--json"]).await)
    };
    let (markdown, document, list) = print_all().await;
    let folder = folder.display();
    assert!(
        markdown
            .starts_with(&format!("# Fix \\<b\\>it\\</b\\>\n\n`{folder}`\n\n## You\n\nFix <b>"))
    );
    let work = "## Codex\n\n**Reasoning**\n\n> Look first.\n\n\
                **Command** (exit 3)\n\n```sh\nsh fence.sh\n```\n\n````text\n```\n````\n\n\
                **Changes**\n\nAdded `a.txt`\n\n```diff\n@@ -0,0 +1,1 @@\n+one\n```\n\n\
                Cut short:\n\n```rs\nfn\n```\n\n\
                **Files changed in this turn** (1)\n\n```text\na.txt\n```\n\n\
                ## You\n\nThanks\n\n## Codex\n\necho: Thanks\n";
    assert!(markdown.ends_with(work), "{markdown}");
    assert_eq!(list, json!([document["session"]]));
    assert_eq!((&list[0]["id"], &list[0]["title"]), (&json!(1), &json!("Fix <b>it</b>")));
    let mut blocks = document["blocks"].as_array().unwrap().iter();
    assert_eq!(blocks.find(|b| b["content"]["kind"] == "command").unwrap()["text"], "```\n");
    let missing = run(&scratch, &["export", "7"]).await.unwrap_err();
    assert!(missing.contains("No session has the id 7"), "{missing}");

    client.quit().await.unwrap();
    assert_eq!(print_all().await, (markdown, document, list));
    assert_eq!(run(&scratch, &["export", "7"]).await.unwrap_err(), missing);
    let listed = run(&scratch, &["sessions"]).await.unwrap();
    assert!(listed.starts_with("1\t") && listed.ends_with(&format!("\t{folder}\tFix <b>it</b>\n")));
}

#[tokio::test]
async fn an_export_has_a_sub_agents_work_and_what_is_still_streaming() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    scratch.model.on("delegate", [spawn_agent("scout ahead"), say_gated("So far", &gate, ".")]);
    scratch.model.on("scout ahead", [say("Found it.")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "delegate".into()).await.unwrap();
    client.block("agent", Done).await;
    client.block("assistant", Running).await;
    eventually("the export", async || {
        let markdown = run(&scratch, &["export", "1"]).await.unwrap();
        let is_whole = markdown.contains("> Found it.\n") && markdown.contains("\nSo far\n");
        is_whole.then_some(()).ok_or(markdown)
    })
    .await;
}

#[tokio::test]
async fn no_sessions_a_closed_pipe_and_several_readers_are_no_trouble() {
    let scratch = Scratch::new();
    scratch.keep_local();
    assert_eq!(run(&scratch, &["sessions"]).await.unwrap(), "");
    assert_eq!(run_json(&scratch, &["sessions", "--json"]).await, json!([]));
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    client.quit().await.unwrap();

    let readers = [&["export", "1"][..], &["sessions"], &["export", "1"]].map(|args| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        scratch.cli(args).stdout(writer).stderr(Stdio::piped()).spawn().unwrap()
    });
    for reader in readers {
        let output = reader.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
