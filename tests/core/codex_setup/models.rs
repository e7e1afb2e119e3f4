//! What the pickers show is what runs.

use lectern_model::{Choice, Content, ForkPoint, Notice, Suggestion};
use lectern_tests::*;

use crate::client::Client;
use crate::history::worktrees::worktree;

on_both_versions!(a_review_runs_on_the_chosen_model);

async fn a_review_runs_on_the_chosen_model(version: Version) {
    let scratch = Scratch::with(version);
    let model = if version == Version::Current { "gpt-5.5" } else { "gpt-5.1-codex-mini" };
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.turn(session, "hello").await;
    client.choose(session, Choice::Model { name: model.into() }).await.unwrap();
    client.enter(session, "/review the names").await;
    assert_eq!(scratch.model.request("the names").await.model(), model);
}

#[tokio::test]
async fn a_review_on_a_model_of_its_own_says_so() {
    let scratch = Scratch::new();
    scratch.configure("review_model", "gpt-5.5");
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.enter(session, "/review the names").await;
    assert_eq!(scratch.model.request("the names").await.model(), "gpt-5.5");
    let says = |content: &Content| matches!(content, Content::Notice { notice: Notice::Warning { text } } if text.contains("gpt-5.5"));
    client
        .until("the notice", |seen| seen.blocks.values().any(|it| says(&it.content)).then_some(()))
        .await;
}

#[tokio::test]
async fn an_imported_thread_and_its_fork_keep_its_model() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    scratch.with_plain_tools().exec(&folder, None, "outside").await;
    scratch.configure("model", "gpt-6.3-astra");
    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, _) = client.open_listed().await;
    client.until_said(&["outside", "echo: outside"]).await;
    client.choose(session, Choice::Effort { name: "high".into() }).await.unwrap();
    client.turn(session, "harder").await;
    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    client.until_shown(fork).await;
    let client = client.restart(&scratch).await;
    client.turn(fork, "forked").await;
    for message in ["harder", "forked"] {
        let request = scratch.model.request(message).await;
        assert_eq!((request.model(), request.effort()), ("gpt-5.5", Some("high")), "{message}");
    }
}

#[tokio::test]
async fn reasoning_is_asked_for_unless_the_configuration_says_otherwise() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    for (configured, asked) in
        [(None, Some("auto")), (Some("none"), None), (Some("concise"), Some("concise"))]
    {
        scratch.configure("model_reasoning_summary", configured);
        let message = format!("think {configured:?}");
        client.turn(session, &message).await;
        assert_eq!(
            scratch.model.request(&message).await.body["reasoning"]["summary"].as_str(),
            asked
        );
    }
}

#[tokio::test]
async fn a_worktree_has_its_own_skills() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, root) = worktree(&client, "side", "").await;
    let skill = |body| format!("---\nname: haiku\ndescription: {body}\n---\n{body} syllables.");
    write(folder.join(".agents/skills/haiku/SKILL.md"), skill("Guess"));
    write(root.join(".agents/skills/haiku/SKILL.md"), skill("Count"));
    let items = client.suggest(session, "use $hai".into()).await.unwrap().unwrap().items;
    assert_eq!(items, [Suggestion::Skill { text: "$haiku".into(), description: "Count".into() }]);
    client.enter(session, "use $haiku").await;
    assert!(scratch.model.request("$haiku").await.body.to_string().contains("Count syllables."));
}
