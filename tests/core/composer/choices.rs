//! Model, effort, access and plan mode.

use lectern_codex::{Access, Choices};
use lectern_model::BlockState::Failed;
use lectern_model::{Choice, Content};
use lectern_tests::*;

use crate::client::Client;

on_both_versions!(choices_outlive_a_restart_and_are_inherited_but_for_full_access);

async fn choices_outlive_a_restart_and_are_inherited_but_for_full_access(version: Version) {
    let scratch = Scratch::with(version);
    let outside = scratch.root().join("outside");
    scratch.model.on("reach", [command(format!("touch {}", outside.display()))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    let before = client.until_idle(session).await;
    assert_eq!(before.setup.unwrap().model, scratch.model.request("hello").await.model());
    for access in [Access::ReadOnly, Access::Full] {
        client
            .choose(session, Choice::Access { id: access.profile_id().into(), lifts: Vec::new() })
            .await
            .unwrap();
    }
    client.choose(session, Choice::Effort { name: "high".into() }).await.unwrap();
    client.choose(session, Choice::Model { name: " ".into() }).await.unwrap_err();

    let client = client.restart(&scratch).await;
    client.turn(session, "reach out").await;
    assert_eq!(scratch.model.request("reach out").await.effort(), Some("high"));
    assert!(outside.exists());
    let next = client.new_session(before.workspace).await.unwrap();
    let (effort, access) = (Some("high".into()), Some(Access::ReadOnly));
    let inherited = Choices { effort, access, ..Choices::default() };
    assert_eq!(client.until_idle(next).await.choices, inherited);
}

#[tokio::test]
async fn plan_mode_is_never_dropped_in_silence() {
    let scratch = Scratch::with(Version::Legacy);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.choose(session, Choice::Plan { on: true }).await.unwrap();
    client.enter(session, "think first").await;
    let (_, content) = client.block("user", Failed).await;
    assert!(
        matches!(content, Content::User { failure: Some(why), .. } if why.contains("plan mode"))
    );
}
