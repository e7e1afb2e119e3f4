//! Files from outside the root, which a message refers to by their copies.

use std::fs;
use std::path::PathBuf;

use lectern_model::{Attached, Draft, ForkPoint};
use lectern_tests::*;

use crate::client::Client;

async fn dropped(client: &Client, files: Vec<PathBuf>) -> Attached {
    let before = client.seen(|seen| seen.updates.len());
    client.drop_files(files).await;
    let update = client.until("the drop", |seen| {
        seen.updates[before..].iter().find(|update| update["type"] == "dropped").cloned()
    });
    serde_json::from_value(update.await["attached"].take()).unwrap()
}

#[tokio::test]
async fn the_agent_reads_the_copy_of_an_attached_file_unless_the_profile_forbids_it() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (outside, vault) = (scratch.workspace("outside"), scratch.workspace("vault"));
    let files =
        ["build $(x).log", "old/build $(x).log", "huge", "link"].map(|name| outside.join(name));
    write(&files[0], "linker: no symbol frobnicate");
    write(&files[1], "older");
    fs::File::create(&files[2]).unwrap().set_len(300 << 20).unwrap();
    write(vault.join("key"), "hunter2");
    std::os::unix::fs::symlink(vault.join("key"), &files[3]).unwrap();
    scratch.deny(&vault);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;

    let Attached { mentions, refusals, .. } = dropped(&client, files.to_vec()).await;
    assert_eq!(mentions, ["[Attached: build-x.log]", "[Attached: build-x-2.log]"]);
    assert!(refusals[0].contains("256 MiB") && refusals[1].contains("denies"), "{refusals:?}");
    fs::remove_file(&files[0]).unwrap();

    let text = format!("why {}", mentions[0]);
    let sent = client.preview_draft(session, text.clone()).await.unwrap().text;
    let path = sent.split_once("read at ").unwrap().1.trim_end_matches(']');
    scratch.model.on("why", [command(format!("cat {path}"))]);
    let draft = Draft { text: text.clone(), ..Draft::default() };
    assert_eq!(client.send_draft(session, draft, false, false).await.unwrap(), []);
    eventually("the agent to read it", async || {
        scratch.model.request(&sent).await.tool_results().concat().contains("frobnicate")
    })
    .await;
    let idle = client.until_session(session, |it| it.worked_ms.is_some());
    assert_eq!(idle.await.title.unwrap(), "why");

    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    assert_eq!(client.preview_draft(fork, text).await.unwrap().problems, []);
    let unknown = client.preview_draft(fork, "[Attached: none.log]".into()).await.unwrap();
    assert!(unknown.problems[0].message.contains("Attach it again"));

    scratch.deny(&scratch.lectern_home());
    let refusals = dropped(&client, vec![files[1].clone()]).await.refusals;
    assert!(refusals[0].contains("keeps the agent from reading"), "{refusals:?}");
}
