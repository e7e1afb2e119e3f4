//! Prompts, mentions, skills, images and commands.

use std::os::unix::fs::symlink;

use lectern_codex::MAX_MESSAGE_CHARS;
use lectern_model::BlockState::Done;
use lectern_model::{Content, Draft, Notice, Suggestion};
use lectern_tests::*;

use super::draft;
use crate::client::Client;

#[tokio::test]
async fn the_users_prompt_wins_and_a_broken_one_says_why() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let (own, shared) = (scratch.codex_home().join("prompts"), folder.join(".codex/prompts"));
    write(own.join("fix.MD"), "\u{feff}---\r\ndescription: Mine\r\n---\r\nFix $WHAT.");
    write(own.join("binary.md"), [0xff, 0xfe]);
    write(scratch.root().join("elsewhere.md"), "Linked");
    symlink(scratch.root().join("elsewhere.md"), own.join("linked.md")).unwrap();
    write(shared.join("fix.md"), "Theirs");
    write(shared.join("commit.md"), "Look at @selection and @types/node");
    let (client, session) = Client::open(&scratch, &folder).await;

    let prompts = client.prompts(session).await.unwrap();
    let listed: Vec<_> = prompts.iter().map(|it| format!("{} {:?}", it.name, it.source)).collect();
    let first = ["binary User", "fix User", "linked User", "commit Project", "debug BuiltIn"];
    assert_eq!(listed[..5], first);
    assert!(prompts[0].problem.as_ref().unwrap().contains("UTF-8"));
    assert_eq!(prompts[1].description.as_deref(), Some("Mine"));

    for (typed, part, cause) in [
        ("/prompts:fix it", "/prompts:fix", "WHAT="),
        ("/prompts:nope", "/prompts:nope", "No prompt"),
        ("/prompts:binary", "/prompts:binary", "UTF-8"),
        ("/prompts:commit", "@selection", "Nothing is selected"),
    ] {
        let [problem] = &client.enter(session, typed).await[..] else { panic!("{typed}") };
        assert!(problem.text == part && problem.message.contains(cause), "{problem:?}");
    }
    write(own.join("fix.MD"), "Mend $WHAT.");
    client.enter(session, "/prompts:fix WHAT='the tests'").await;
    assert_eq!(scratch.model.request("Mend").await.prompt(), "Mend the tests.");
    assert_eq!(scratch.model.requests().len(), 1);
}

#[tokio::test]
async fn nothing_outside_the_root_can_be_named() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(scratch.root().join("projects/other.txt"), "");
    symlink("../other.txt", folder.join("link")).unwrap();
    let (client, session) = Client::open(&scratch, &folder).await;
    for path in ["../other.txt", "link"] {
        let refusal = client.refusal(session, draft(&format!("@{path}")), false).await;
        assert!(refusal.contains("leads out"), "{refusal}");
        client.set_selection(session, path.into(), 1, 1).await.unwrap_err();
    }
    client.image_url(session, "../draft.json".into()).await.unwrap_err();
    let refusal = client.attach_image(session, "bm8gaW1hZ2U=".into()).await.unwrap_err();
    assert!(refusal.message.contains("not a PNG"), "{refusal}");
    let huge = draft(&"é".repeat(MAX_MESSAGE_CHARS + 1));
    let refusal = client.refusal(session, huge, true).await;
    assert!(refusal.contains("1048576"), "{refusal}");
    let refusal = client.refusal(session, Draft::default(), true).await;
    assert!(refusal.contains("empty"), "{refusal}");
}

#[tokio::test]
async fn a_dropped_file_is_a_mention_an_image_or_a_copy() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    let files =
        [folder.join("my notes.txt"), scratch.root().join("a.GIF"), scratch.root().join("b.txt")];
    files.iter().for_each(|file| write(file, "GIF89a"));
    let (client, _) = Client::open(&scratch, &folder).await;
    client.drop_files(files.into()).await;
    let dropped = client.until("the drop", |seen| {
        Some(seen.updates.iter().find(|update| update["type"] == "dropped")?["attached"].clone())
    });
    let attached = dropped.await;
    assert_eq!(attached["mentions"][0], "@\"my notes.txt\"");
    assert!(attached["images"][0].as_str().unwrap().ends_with(".gif"));
    assert_eq!(attached["mentions"][1], "[Attached: b.txt]");
}

#[tokio::test]
async fn files_that_the_agent_changed_are_suggested_first() {
    let scratch = Scratch::new();
    scratch.model.on("make", [add_file("deep/in/zebra.txt", "z\n")]);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.turn(session, "make it").await;
    let items = client.suggest(session, "see @".into()).await.unwrap().unwrap().items;
    assert!(matches!(&items[0], Suggestion::Selection { reference: None, .. }), "{items:?}");
    assert!(matches!(&items[1], Suggestion::File { text, .. } if text == "@deep/in/zebra.txt"));
}

#[tokio::test]
async fn a_skill_is_suggested_and_reaches_the_model() {
    let scratch = Scratch::new();
    let skill = "---\nname: haiku\ndescription: Writes verse\n---\nCount the syllables.";
    write(scratch.codex_home().join("skills/haiku/SKILL.md"), skill);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let items = client.suggest(session, "use $hai".into()).await.unwrap().unwrap().items;
    let description = "Writes verse".into();
    assert_eq!(items, [Suggestion::Skill { text: "$haiku".into(), description }]);
    client.enter(session, "use $haiku in $HOME").await;
    let request = eventually("a request", async || scratch.model.requests().pop()).await;
    assert!(request.body.to_string().contains("Count the syllables."));
}

#[tokio::test]
async fn review_and_compact_are_turns_of_their_own() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    for typed in ["hello", "/review mind the locks", "/compact"] {
        client.enter(session, typed).await;
    }
    assert_eq!(scratch.model.request("mind the locks").await.prompt(), "mind the locks");
    let compaction = Content::Notice { notice: Notice::Compaction };
    client
        .until("the compaction", |seen| {
            seen.blocks
                .values()
                .any(|it| it.content == compaction && it.state == Done)
                .then_some(())
        })
        .await;
    client.until_idle(session).await;
    let mut lines = client.lines().await;
    lines.retain(|line| line.starts_with("user"));
    let sent = ["user Done: hello", "user Done: /review mind the locks", "user Done: /compact"];
    assert_eq!(lines, sent);
}
