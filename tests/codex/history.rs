//! Threads over time: resumed, listed, read, forked, held, and in other folders.

use lectern_codex::{Access, Choices, Error, Item, Outcome, ThreadOptions, WorktreePaths};
use lectern_tests::*;

use crate::chat::{Chat, config, message};

on_both_versions!(
    a_thread_goes_on_after_a_restart,
    a_folder_lists_its_own_threads,
    many_threads_come_in_pages,
    history_is_read_as_items,
    a_thread_works_in_another_folder_without_trusting_it,
);

async fn a_thread_goes_on_after_a_restart(version: Version) {
    let scratch = Scratch::with(version);
    let mut chat = Chat::start(&scratch).await;
    chat.turn("first").await;
    chat.restart(&scratch).await;
    let choices = Choices::default();
    let early = chat.codex.start_turn(&chat.thread.id, &message("early"), &choices).await;
    assert_eq!(early, Err(Error::ThreadGone));
    let lost = chat
        .codex
        .resume_thread("01900000-0000-7000-8000-000000000000", &crate::chat::with(&choices))
        .await;
    assert_eq!(lost, Err(Error::ThreadGone));
    assert_eq!(
        chat.codex.resume_thread(&chat.thread.id, &crate::chat::with(&choices)).await.as_ref(),
        Ok(&chat.thread)
    );
    chat.turn("second").await;
    assert_eq!(scratch.model.request("second").await.messages("user"), ["first", "second"]);
}

async fn a_folder_lists_its_own_threads(version: Version) {
    let scratch = Scratch::with(version);
    let chat = Chat::start(&scratch).await;
    chat.turn("here\nand more").await;
    Chat::start_in(&scratch, &scratch.workspace("app/inner")).await.turn("elsewhere").await;
    let listed = async || {
        let page = chat.codex.list_threads(&chat.folder, None).await.unwrap();
        assert_eq!(page.next, None);
        Vec::from_iter(page.threads.into_iter().map(|thread| (thread.id, thread.title)))
    };
    assert_eq!(listed().await, [(chat.thread.id.clone(), "here".to_owned())]);
    if version == Version::Current {
        chat.codex.name_thread(&chat.thread.id, "Named").await.unwrap();
        assert_eq!(listed().await[0].1, "Named");
    }
}

async fn many_threads_come_in_pages(version: Version) {
    let scratch = Scratch::with(version);
    let mut chat = Chat::start(&scratch).await;
    let mut made = Vec::new();
    for _ in 0..55 {
        chat.thread = chat.codex.start_thread(&Default::default()).await.unwrap();
        chat.turn("hello").await;
        made.insert(0, chat.thread.id.clone());
    }
    let first = chat.codex.list_threads(&chat.folder, None).await.unwrap();
    let second = chat.codex.list_threads(&chat.folder, first.next.as_deref()).await.unwrap();
    assert_eq!(second.next, None);
    let listed = first.threads.into_iter().chain(second.threads).map(|thread| thread.id);
    assert_eq!(Vec::from_iter(listed), made);
}

#[tokio::test]
async fn a_long_history_is_read_whole() {
    let scratch = Scratch::new();
    let chat = Chat::start(&scratch).await;
    let mut turns = Vec::new();
    for _ in 0..30 {
        chat.turn("hello").await;
        turns.push(chat.signals.turn_id().await);
    }
    let history = chat.codex.history(&chat.thread.id).await.unwrap();
    assert_eq!(Vec::from_iter(history.into_iter().map(|turn| turn.id)), turns);
}

async fn history_is_read_as_items(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("first", [command("echo hi"), say("Said.")]);
    let chat = Chat::start(&scratch).await;
    chat.turn("first").await;
    chat.turn("second").await;
    let reader = Chat::start(&scratch).await;
    assert_eq!(reader.codex.history(&reader.thread.id).await, Ok(Vec::new()));

    let turns = reader.codex.history(&chat.thread.id).await.unwrap();
    assert!(turns.iter().all(|turn| turn.outcome == Some(Outcome::Completed)));
    let describe = |(_, item): &(String, Item)| match item {
        Item::UserMessage { text, .. } | Item::AgentMessage { text, .. } => text.clone(),
        Item::Command { command, .. } => format!("$ {}", command.line),
        other => panic!("{other:?}"),
    };
    let told = turns.iter().map(|turn| Vec::from_iter(turn.items.iter().map(describe)).join(", "));
    let first =
        if version == Version::Current { "first, $ echo hi, Said." } else { "first, Said." };
    assert_eq!(Vec::from_iter(told), [first, "second, echo: second"]);
}

async fn a_thread_works_in_another_folder_without_trusting_it(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("one", [command("touch one")]).on("two", [command("touch two")]);
    let other = scratch.repository("other");
    let before = config(&scratch);
    let mut chat = Chat::start(&scratch).await;
    let choices = Choices { access: Some(Access::Workspace), ..Choices::default() };
    let (root, checkout, original) = (other.clone(), other.clone(), chat.folder.clone());
    let worktree = Some(WorktreePaths { root, checkout, original });
    let options = ThreadOptions { choices: choices.clone(), worktree, ..Default::default() };
    chat.thread = chat.codex.start_thread(&options).await.unwrap();
    chat.turn_with("one", &choices).await;
    chat.restart(&scratch).await;
    chat.codex.resume_thread(&chat.thread.id, &options).await.unwrap();
    chat.turn_with("two", &choices).await;
    assert!(other.join("one").exists() && other.join("two").exists());
    assert_eq!(config(&scratch), before);
}

#[tokio::test]
async fn a_fork_keeps_the_turns_up_to_its_own() {
    let scratch = Scratch::new();
    let mut chat = Chat::start(&scratch).await;
    chat.turn("first").await;
    let first = chat.signals.turn_id().await;
    chat.turn("second").await;
    let before = config(&scratch);
    chat.thread =
        chat.codex.fork_thread(&chat.thread.id, Some(&first), &Default::default()).await.unwrap();
    chat.turn("instead").await;
    assert_eq!(scratch.model.request("instead").await.messages("user"), ["first", "instead"]);
    assert_eq!(config(&scratch), before);
}

#[tokio::test]
async fn a_thread_is_held_until_it_is_let_go() {
    let scratch = Scratch::new();
    scratch.configure("thread_unload_delay_secs", 0);
    let (owner, other) = (Chat::start(&scratch).await, Chat::start(&scratch).await);
    owner.turn("mine").await;
    let take = async || other.codex.resume_thread(&owner.thread.id, &Default::default()).await;
    assert_eq!(take().await, Err(Error::ThreadHeld));
    owner.codex.unsubscribe(&owner.thread.id).await.unwrap();
    eventually("the thread to be free", take).await;
}
