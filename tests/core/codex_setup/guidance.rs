//! The instructions and skills that reach the model.

use std::os::unix::fs::symlink;

use lectern_codex::setup::{ConfigLayer, NewSkill};
use lectern_tests::*;
use serde_json::json;

use crate::client::Client;

/// All that the model is sent with a message.
async fn sent(scratch: &Scratch, client: &Client, session: SessionId, message: &str) -> String {
    client.turn(session, message).await;
    scratch.model.request(message).await.body.to_string()
}

#[tokio::test]
async fn the_listed_instructions_are_cut_where_codex_cuts_them() {
    let scratch = Scratch::new();
    let top = scratch.repository("app");
    let folder = top.join("web/admin");
    scratch.configure("project_doc_max_bytes", 20);
    write(scratch.codex_home().join("AGENTS.md"), "Mine, and longer than the limit.");
    write(top.join("AGENTS.md"), "Shadowed.");
    write(top.join("AGENTS.override.md"), "At the top.");
    write(top.join("web/AGENTS.md"), "Kept here|and lost");
    write(folder.join("AGENTS.md"), "Never seen.");
    let (client, session) = Client::open(&scratch, &folder).await;
    let request = sent(&scratch, &client, session, "one").await;
    let listed = client.instructions(session).await.unwrap();
    let sizes = Vec::from_iter(listed.files.iter().map(|file| (file.kept, file.bytes)));
    assert_eq!(sizes, [(32, 32), (11, 11), (9, 18), (0, 11)]);
    assert_eq!((listed.limit_source.layer, listed.is_outdated), (ConfigLayer::User, false));
    for file in listed.files {
        let text = client.instruction_text(session, file.path).await.unwrap();
        let (kept, lost) = text.split_at(file.kept as usize);
        assert!(request.contains(kept) && (lost.is_empty() || !request.contains(lost)), "{text}");
    }
    let other = scratch.codex_home().join("config.toml").to_string_lossy().into_owned();
    client.instruction_text(session, other).await.unwrap_err();

    std::fs::remove_file(top.join("AGENTS.override.md")).unwrap();
    assert!(client.instructions(session).await.unwrap().is_outdated);
    assert!(!sent(&scratch, &client, session, "two").await.contains("Shadowed."));
    client.reload_instructions(session).await.unwrap();
    assert!(sent(&scratch, &client, session, "three").await.contains("Shadowed."));
    assert!(!client.instructions(session).await.unwrap().is_outdated);
    client.draft_instructions(session).await.unwrap();
    scratch.model.request("Write an `AGENTS.md`").await;
}

#[tokio::test]
async fn a_skill_or_a_plugin_that_is_turned_off_does_not_reach_the_model() {
    let scratch = Scratch::new();
    let (folder, skills) = (scratch.repository("app"), scratch.codex_home().join("skills"));
    let skill = |name: &str| format!("---\nname: {name}\ndescription: For tests\n---\nDo it.\n");
    write(scratch.root().join("shared/linked-skill/SKILL.md"), skill("linked-skill"));
    write(skills.join("headless/SKILL.md"), "No front matter.");
    symlink(scratch.root().join("shared/linked-skill"), skills.join("linked-skill")).unwrap();
    symlink(scratch.root().join("nowhere"), skills.join("dangling")).unwrap();
    let market = folder.join(".agents/plugins/marketplace.json");
    let plugin = json!({"name": "kit", "source": {"source": "local", "path": "./kit"}});
    write(&market, json!({"name": "local", "plugins": [plugin]}).to_string());
    write(folder.join("kit/.codex-plugin/plugin.json"), r#"{"name": "kit"}"#);
    write(folder.join("kit/skills/plugged/SKILL.md"), skill("plugged-skill"));
    scratch.configure("features.plugins", true);
    // With plugins on, Codex would fetch its catalogue.
    let proxy = format!("HTTPS_PROXY={}", scratch.model.url());
    let args =
        [proxy, "GIT_ALLOW_PROTOCOL=file".into(), scratch.version.command(), "app-server".into()];
    scratch.set("backend_command", "env").set("backend_args", args.to_vec());
    write(
        scratch.codex_home().join("plugins/cache/local/kit/local/.codex-plugin/plugin.json"),
        r#"{"name": "kit"}"#,
    );
    write(
        scratch.codex_home().join("plugins/cache/local/kit/local/skills/plugged/SKILL.md"),
        skill("plugged-skill"),
    );
    scratch.configure("plugins.\"kit@local\".enabled", true);

    let (client, session) = Client::open(&scratch, &folder).await;
    let new = NewSkill {
        name: "made-skill".into(),
        description: "When: \"asked\"".into(),
        instructions: "Be brief.".into(),
        in_project: true,
    };
    client.create_skill(session, new.clone()).await.unwrap();
    client.create_skill(session, new.clone()).await.unwrap_err();
    client.create_skill(session, NewSkill { name: "../out".into(), ..new }).await.unwrap_err();
    let listed = client.all_skills(session).await.unwrap();
    let own = listed.skills.iter().filter(|skill| skill.layer != ConfigLayer::BuiltIn);
    let own = own.map(|it| (it.name.as_str(), it.layer, it.link.is_some(), it.problem.is_some()));
    assert_eq!(
        Vec::from_iter(own),
        [
            ("dangling", ConfigLayer::User, false, true),
            ("headless", ConfigLayer::User, false, true),
            ("kit:plugged-skill", ConfigLayer::Plugin, false, false),
            ("linked-skill", ConfigLayer::User, true, false),
            ("made-skill", ConfigLayer::Project, false, false),
        ]
    );
    let made = client.skill_text(session, listed.skills[4].path.clone()).await.unwrap();
    assert!(made.ends_with("\nBe brief.\n"), "{made}");

    // The model is told the whole list again whenever that changes.
    let offered = async |message: &str| {
        let request = sent(&scratch, &client, session, message).await;
        let list = request.rsplit("### Available skills").next().unwrap().to_owned();
        ["linked-skill", "made-skill", "plugged-skill"].map(|name| list.contains(name))
    };
    assert_eq!(offered("one").await, [true, true, true]);
    client.enable_skill(session, listed.skills[3].path.clone(), false).await.unwrap();
    assert_eq!(offered("two").await, [false, true, true]);
    client.enable_plugin(session, listed.plugins[0].id.clone(), false).await.unwrap();
    assert_eq!(offered("three").await, [false, true, false]);
}

#[tokio::test]
async fn an_old_codex_says_what_it_cannot_do() {
    let scratch = Scratch::with(Version::Legacy);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let workspace = client.until_session(session, |_| true).await.workspace;
    let reasons = [
        client.all_skills(session).await.unwrap().locked.unwrap(),
        client.hooks(session).await.unwrap_err().message,
        client.instructions(session).await.unwrap_err().message,
        client.access_report(session).await.unwrap_err().message,
        client.sign_in_with_code(workspace).await.unwrap_err().message,
    ];
    assert_eq!(reasons, ["Codex 0.77.0 cannot do this. It needs a newer version."; 5]);
    assert_eq!(client.account_report(workspace).await.unwrap().provider, "scripted");
}

#[tokio::test]
async fn a_listed_file_outside_the_root_opens_in_the_editor_and_its_neighbour_does_not() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let [own, other] = ["AGENTS.md", "notes.md"].map(|name| scratch.codex_home().join(name));
    [&own, &other].iter().for_each(|file| write(file, "Be brief.\n"));
    let copy = scratch.root().join("copy");
    let editor = format!("cp {{file}} {}", copy.display());
    scratch.set("file_open_editor", "custom").set("file_open_custom_command", editor);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    let open = |file: &std::path::Path| client.open_setup_file(session, file.display().to_string());
    assert!(open(&other).await.unwrap_err().message.contains("no longer lists"));
    assert_eq!(open(&own).await, Ok(None));
    eventually("the editor", async || copy.exists()).await;
}
