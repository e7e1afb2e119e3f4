//! Permission profiles. Each test has the agent try to read and to write, and sees what it was told.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use lectern_codex::Access;
use lectern_model::BlockState::Failed;
use lectern_model::{Choice, Content, ForkPoint, SessionId};
use lectern_tests::*;

use crate::client::Client;
use crate::history::worktrees::worktree;

const FULL: &str = ":danger-full-access";

/// A repository with `keys/key`, beside a folder `vault` with another.
struct Project {
    scratch: Scratch,
    folder: PathBuf,
    vault: PathBuf,
}

impl Project {
    fn new() -> Self {
        let scratch = Scratch::new();
        let (folder, vault) = (scratch.repository("app"), scratch.workspace("vault"));
        write(vault.join("key"), "vault ");
        write(folder.join("keys/key"), "keys ");
        git(&folder, &["add", "."]);
        git(&folder, &["commit", "--message=Add a key"]);
        Self { scratch, folder, vault }
    }

    /// Which of "vault", "keys" and "writes" the session's next turn can do.
    async fn can(&self, client: &Client, session: SessionId) -> String {
        self.can_after("", client, session).await
    }

    async fn can_after(&self, prefix: &str, client: &Client, session: SessionId) -> String {
        static LAST: AtomicU32 = AtomicU32::new(0);
        let key = format!("try {}.", LAST.fetch_add(1, Ordering::Relaxed));
        let tries =
            format!("cat {}/key keys/key; touch made && printf writes", self.vault.display());
        // Codex takes a refusal in the output for a reason to ask for more access.
        self.scratch
            .model
            .on(&key, [command(format!("printf '<'; ({tries}) 2>/dev/null; printf '>'"))]);
        let before = client.seen(|seen| seen.last_message());
        client.enter(session, &format!("{prefix}{key}")).await;
        client.until("the message", |seen| (seen.last_message() > before).then_some(())).await;
        let told = eventually("the command's result", async || {
            let mut requests = self.scratch.model.requests().into_iter();
            let result = requests
                .rfind(|it| it.prompt().contains(&key))
                .and_then(|it| it.tool_results().pop());
            result.ok_or_else(|| client.seen(|seen| format!("{:#?}", seen.blocks)))
        });
        let told = told.await;
        client.until_idle(session).await;
        let found = told.split(['<', '>']).nth(1);
        found.unwrap_or_else(|| panic!("the command did not run: {told}")).trim().to_owned()
    }

    fn config(&self) -> String {
        std::fs::read_to_string(self.scratch.codex_home().join("config.toml")).unwrap()
    }
}

async fn choose(client: &Client, session: SessionId, id: &str, lifts: &[&Path]) {
    let lifts = lifts.iter().map(|path| path.display().to_string()).collect();
    client.choose(session, Choice::Access { id: id.into(), lifts }).await.unwrap();
}

async fn refusal(client: &Client, session: SessionId) -> String {
    client.send(session, "hello".into()).await.unwrap();
    let Content::User { failure, .. } = client.block("user", Failed).await.1 else {
        unreachable!()
    };
    client.until_idle(session).await;
    failure.unwrap()
}

#[tokio::test]
async fn no_choice_lifts_a_denial_unless_the_user_was_told() {
    let project = Project::new();
    project.scratch.deny(&project.vault);
    let (client, session) = Client::open(&project.scratch, &project.folder).await;
    assert_eq!(project.can(&client, session).await, "keys writes");
    assert_eq!(client.until_idle(session).await.setup.unwrap().profile.as_deref(), Some("mine"));
    for (id, can) in [(":read-only", "keys"), (FULL, "keys writes"), (":workspace", "keys writes")]
    {
        choose(&client, session, id, &[]).await;
        assert_eq!(project.can(&client, session).await, can, "{id}");
    }
    let client = client.restart(&project.scratch).await;
    assert_eq!(project.can(&client, session).await, "keys writes");
    let applied = client.until_idle(session).await.setup.unwrap();
    assert_eq!((applied.access, applied.profile), (Access::Workspace, None));
}

#[tokio::test]
async fn a_choice_that_lifts_denials_names_them_and_holds_for_its_session_alone() {
    let project = Project::new();
    project.scratch.deny(&project.vault).configure("permissions.open.extends", ":workspace");
    let (client, session) = Client::open(&project.scratch, &project.folder).await;
    assert_eq!(project.can(&client, session).await, "keys writes");
    let offer = client.access_offer(session).await.unwrap();
    let vault = [project.vault.display().to_string()];
    let lifting = offer.options.iter().filter(|option| option.lifts == vault);
    assert_eq!(Vec::from_iter(lifting.map(|option| &option.id)), [FULL, "open"]);
    assert_eq!((offer.options.len(), offer.usual.as_deref()), (5, Some("mine")));
    assert_eq!(offer.denied, vault);

    choose(&client, session, "open", &[&project.vault]).await;
    assert_eq!(project.can(&client, session).await, "vault keys writes");
    // The user never agreed to this one.
    project.scratch.deny(&project.folder.join("keys"));
    assert_eq!(project.can(&client, session).await, "writes");

    let next = client.new_session(client.workspace()).await.unwrap();
    client.until_shown(next).await;
    assert_eq!(client.until_idle(next).await.choices.profile_id(), None);
    choose(&client, next, FULL, &[&project.vault, &project.folder.join("keys")]).await;
    assert_eq!(project.can(&client, next).await, "vault keys writes");
    choose(&client, next, "mine", &[]).await;
    assert_eq!(project.can(&client, next).await, "writes");
}

#[tokio::test]
async fn no_snapshot_holds_what_a_chosen_profile_denies() {
    let project = Project::new();
    write(project.folder.join("keys/key"), "the-key-itself");
    project
        .scratch
        .deny(&project.folder.join("keys"))
        .configure("default_permissions", ":workspace");
    let (client, session) = Client::open(&project.scratch, &project.folder).await;
    client.turn(session, "hello").await;
    let snapshots = project.scratch.lectern_home().join("data/snapshots");
    let is_kept = || {
        let mut grep = std::process::Command::new("grep");
        grep.args(["-rqs", "the-key-itself"]).arg(&snapshots).status().unwrap().success()
    };
    assert!(is_kept());
    choose(&client, session, "mine", &[]).await;
    assert_eq!(project.can(&client, session).await, "vault writes");
    assert!(!is_kept());
}

#[tokio::test]
async fn a_worktree_keeps_the_denials_through_a_review_a_fork_and_a_restart() {
    let project = Project::new();
    project.scratch.deny(&project.vault).deny(&project.folder.join("keys"));
    let before = project.config();
    let (client, first) = Client::open(&project.scratch, &project.folder).await;
    client.until_session(first, |it| it.setup.is_some()).await;
    let (session, root) = worktree(&client, "side", "").await;
    assert_eq!(project.can_after("/review ", &client, session).await, "writes");
    assert_eq!(project.can(&client, session).await, "writes");
    let denied = client.denied_paths(session).await.unwrap();
    assert!(denied.contains(&root.join("keys").display().to_string()), "{denied:?}");

    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    client.until_shown(fork).await;
    assert_eq!(project.can(&client, fork).await, "writes");
    let client = client.restart(&project.scratch).await;
    assert_eq!(project.can(&client, fork).await, "writes");
    assert_eq!(project.config(), before);
}

#[tokio::test]
async fn a_change_to_the_configuration_holds_from_the_next_message() {
    let project = Project::new();
    let (client, session) = Client::open(&project.scratch, &project.folder).await;
    assert_eq!(project.can(&client, session).await, "vault keys writes");
    project.scratch.deny(&project.vault);
    assert_eq!(project.can(&client, session).await, "keys writes");
    let (side, _) = worktree(&client, "side", "").await;
    assert_eq!(project.can(&client, side).await, "keys writes");
    project.scratch.deny(&project.folder.join("keys"));
    assert_eq!(project.can(&client, side).await, "writes");

    // A mistake in the file changes nothing for a thread that is loaded.
    let good = project.config();
    write(project.scratch.codex_home().join("config.toml"), format!("{good}no value\n"));
    assert_eq!(project.can(&client, side).await, "writes");
}

#[tokio::test]
async fn a_choice_that_cannot_hold_is_refused_and_never_swapped() {
    let project = Project::new();
    project.scratch.deny(&project.vault).configure("permissions.child.extends", "mine");
    let (client, session) = Client::open(&project.scratch, &project.folder).await;
    choose(&client, session, "gone", &[]).await;
    assert!(refusal(&client, session).await.contains("no permission profile \"gone\""));

    let key = project.vault.join("key");
    project.scratch.configure(&format!("permissions.child.filesystem.{key:?}"), "read");
    let next = client.new_session(client.workspace()).await.unwrap();
    client.until_shown(next).await;
    choose(&client, next, "child", &[]).await;
    assert!(refusal(&client, next).await.contains(&format!("would open {}", key.display())));
    assert!(project.scratch.model.requests().is_empty());
}

#[tokio::test]
async fn an_imported_thread_has_its_own_access_or_the_configured_one_whichever_is_less() {
    for (own, can) in [("danger-full-access", "keys writes"), ("read-only", "keys")] {
        let project = Project::new();
        project.scratch.configure("sandbox_mode", own).exec(&project.folder, None, "outside").await;
        project.scratch.deny(&project.vault);
        let (client, first) = Client::open(&project.scratch, &project.folder).await;
        client.until_session(first, |it| it.setup.is_some()).await;
        let (session, _) = client.open_listed().await;
        client.until_said(&["outside", "echo: outside"]).await;
        assert_eq!(project.can(&client, session).await, can, "{own}");
    }
}

#[tokio::test]
async fn an_imported_thread_keeps_its_own_denials_and_leaving_them_is_announced() {
    let project = Project::new();
    let keys = project.folder.join("keys");
    project.scratch.deny(&project.vault).configure("permissions.secrets.extends", ":workspace");
    project.scratch.configure(&format!("permissions.secrets.filesystem.{keys:?}"), "deny");
    project.scratch.configure("default_permissions", "secrets");
    project.scratch.exec(&project.folder, None, "outside").await;
    project.scratch.configure("default_permissions", "mine");
    let (client, first) = Client::open(&project.scratch, &project.folder).await;
    client.until_session(first, |it| it.setup.is_some()).await;
    let (session, _) = client.open_listed().await;
    client.until_said(&["outside", "echo: outside"]).await;
    assert_eq!(project.can(&client, session).await, "writes");

    let offer = client.access_offer(session).await.unwrap();
    let read_only = offer.options.iter().find(|option| option.id == ":read-only").unwrap();
    assert_eq!(read_only.lifts, [keys.display().to_string()]);
    choose(&client, session, ":read-only", &[&keys]).await;
    assert_eq!(project.can(&client, session).await, "keys");
}

#[tokio::test]
async fn a_worktree_gets_no_copy_of_a_denied_file() {
    let project = Project::new();
    for file in [".gitignore", ".worktreeinclude", ".env", "open.env"] {
        write(project.folder.join(file), "*.env");
    }
    project.scratch.deny(&project.folder.join(".env"));
    let (client, _) = Client::open(&project.scratch, &project.folder).await;
    let (_, root) = worktree(&client, "side", "").await;
    assert!(root.join("open.env").exists() && !root.join(".env").exists());
    assert!(client.until_warned("were not copied", 1).await.ends_with("\n.env"));
}
