//! Generated images, and all that an imported thread holds besides plain messages.

use std::fs;

use lectern_model::BlockState::Done;
use lectern_model::{BlockRef, Content, ForkPoint, SessionId};
use lectern_tests::*;

use crate::client::Client;

/// Waits for the active session's one image, and checks the store's copy.
async fn assert_has_image(client: &Client, session: SessionId) {
    let name =
        eventually("an image", async || client.picked(|it| it.images().first().cloned()).pop());
    let url = client.image_url(session, name.await).await.unwrap();
    assert_eq!(url.as_str(), format!("data:image/png;base64,{IMAGE}"));
}

#[tokio::test]
async fn a_generated_image_outlives_codexs_copy_and_goes_with_a_fork() {
    let scratch = Scratch::new();
    scratch.allow_images().model.on("draw", [generate_image("A blue field")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "draw").await;
    assert_has_image(&client, session).await;
    let (_, block) = client.block("image", Done).await;
    let Content::Image { prompt: Some(prompt), path: Some(path), .. } = block else {
        panic!("{block:?}")
    };
    assert_eq!(prompt, "A blue field");
    fs::remove_file(path).unwrap();
    client.assert_all_was_understood();

    let client = client.restart(&scratch).await;
    let (answer, _) = client.block("assistant", Done).await;
    let fork = client.fork(session, ForkPoint::After { block: answer.id }).await.unwrap();
    client.until_shown(fork).await;
    assert_has_image(&client, fork).await;
}

#[tokio::test]
async fn an_imported_message_is_as_typed_and_has_its_images() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let [kept, gone] = ["kept.png", "gone.png"].map(|name| folder.join(name));
    let decode = format!("echo {IMAGE} | base64 -d | tee kept.png > gone.png");
    std::process::Command::new("sh").args(["-c", &decode]).current_dir(&folder).status().unwrap();
    let sent = "# Context from my IDE setup:\n\n## Active file: a.rs\n\n## My request for Codex:\nFix it\nnow\n";
    scratch.model.on("Fix it", [say("Fixed.")]);
    let mut exec = scratch.exec_command(&folder, None, sent);
    assert!(exec.arg("--image").args([&kept, &gone]).output().await.unwrap().status.success());
    fs::remove_file(&gone).unwrap();

    let (client, _) = Client::open(&scratch, &folder).await;
    assert_eq!(client.listed_titles().await, ["Fix it"]);
    let (session, _) = client.open_listed().await;
    client.until_said(&["Fix it\nnow", "Fixed."]).await;
    assert_has_image(&client, session).await;
    fs::remove_file(kept).unwrap();
    assert_has_image(&client, session).await;
    let (at, message) = client.block("user", Done).await;
    let Content::User { expanded: true, lost_images, .. } = message else { panic!("{message:?}") };
    assert_eq!(lost_images, [format!("The image {} is gone.", gone.display())]);
    assert_eq!(client.entry(at).await.unwrap().extras.details, [sent]);
}

#[tokio::test]
async fn an_imported_sub_agent_has_its_work() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let (worked, gate) = (Gate::new(), Gate::new());
    scratch.model.on("delegate", [spawn_agent("errand"), hold(&gate), say("Delegated.")]);
    scratch.model.on("errand", [command("echo fetched"), hold(&worked), say("Back.")]);
    tokio::join!(scratch.exec(&folder, None, "delegate"), async {
        worked.reached().await;
        gate.open();
    });

    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, _) = client.open_listed().await;
    let agent = client.until("the sub-agent", |seen| {
        let has_work = |it: &Content| matches!(it, Content::Agent { children: 1.., .. });
        seen.blocks.values().find(|block| has_work(&block.content)).map(|block| block.id)
    });
    let agent = agent.await;
    let work =
        client.entry(BlockRef { session, parent: Some(agent), id: agent.next() }).await.unwrap();
    assert_eq!((work.block.parent, work.text.trim()), (Some(agent), "fetched"));
}
