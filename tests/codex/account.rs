//! Signing in, as far as it goes with no network, and trust.

use lectern_codex::{Account, Event};
use lectern_tests::*;

use crate::chat::{Chat, Signals, config};

on_both_versions!(a_custom_provider_needs_no_sign_in, a_key_signs_in, trust_is_added_to_the_rest);

async fn a_custom_provider_needs_no_sign_in(version: Version) {
    let scratch = Scratch::with(version);
    let Chat { codex, .. } = Chat::start(&scratch).await;
    assert_eq!(codex.account().await, Ok(Account { needs_sign_in: false, label: None }));
    assert_eq!(codex.rate_limits().await, Ok(Vec::new()));
}

async fn a_key_signs_in(version: Version) {
    let scratch = Scratch::with(version);
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    let signals = Signals::default();
    let codex = signals.spawn(scratch.launch(&scratch.workspace("app"))).await.unwrap();
    assert!(codex.account().await.unwrap().needs_sign_in);
    codex.cancel_sign_in().await.unwrap();
    codex.sign_in_with_key(" not-a-real-key\n").await.unwrap();
    signals.wait(|event| (event == Event::AccountChanged { error: None }).then_some(())).await;
    let label = Some("API key".to_owned());
    assert_eq!(codex.account().await, Ok(Account { needs_sign_in: false, label }));
    assert_eq!(codex.rate_limits().await, Ok(Vec::new()));
}

async fn trust_is_added_to_the_rest(version: Version) {
    let scratch = Scratch::with(version);
    let Chat { codex, .. } = Chat::start(&scratch).await;
    let before = config(&scratch);
    let folders = [scratch.workspace("one.two"), scratch.workspace("three four")];
    for folder in &folders {
        codex.trust(folder).await.unwrap();
    }
    let after = config(&scratch);
    assert!(before.lines().all(|line| after.contains(line)), "{after}");
    assert!(folders.iter().all(|folder| after.contains(&format!("{folder:?}"))), "{after}");
}

#[tokio::test]
async fn a_project_configuration_applies_only_once_trusted() {
    let scratch = Scratch::new();
    let folder = scratch.repository("my.app");
    write(folder.join(".codex/config.toml"), "model_reasoning_effort = \"high\"\n");
    let before = config(&scratch);
    let chat = Chat::start_in(&scratch, &folder).await;
    chat.signals.wait(|event| (event == Event::UntrustedProject).then_some(())).await;
    chat.turn("hello").await;
    assert_eq!((chat.thread.setup.effort, config(&scratch)), (None, before));
    chat.codex.trust(&folder).await.unwrap();
    assert_eq!(
        chat.codex.start_thread(&Default::default()).await.unwrap().setup.effort.as_deref(),
        Some("high")
    );
}
