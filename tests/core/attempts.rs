//! One message for several sessions, each in a worktree of its own.

use std::fs::read_to_string;
use std::path::Path;

use lectern_git::worktree::Transfer;
use lectern_model::{
    Activity, AttemptChoices, AttemptsPlan, Cancellable, ChangeScope, Check, CheckCommand,
    CheckState, Draft, Session, Setback,
};
use lectern_tests::*;
use serde_json::json;

use crate::client::Client;

const MODELS: [&str; 3] = ["gpt-6.3-astra", "gpt-5.5", "gpt-5.2"];
const LINES: &str = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

fn with_model(model: &str) -> AttemptChoices {
    AttemptChoices { model: Some(model.into()), effort: None }
}

fn plan_for(models: &[&str]) -> AttemptsPlan {
    let attempts = models.iter().map(|model| with_model(model)).collect();
    AttemptsPlan { attempts, base: "HEAD".into(), with_uncommitted: false, check: None }
}

fn draft(text: &str) -> Draft {
    Draft { text: text.into(), images: Vec::new() }
}

fn read(folder: &Path, file: &str) -> String {
    read_to_string(folder.join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn count_worktrees(folder: &Path) -> usize {
    git(folder, &["worktree", "list"]).lines().count() - 1
}

impl Client {
    async fn until_answered(&self, session: SessionId, answer: &str) -> Session {
        eventually(answer, async || match self.latest_answer(session).await.unwrap() {
            said if said == answer => Ok(()),
            said => Err(format!("{said:?}, {:?}", self.attempt_progress(session).await)),
        })
        .await;
        self.until_session(session, |it| it.activity == Activity::Idle && it.worked_ms.is_some())
            .await
    }

    async fn listed(&self, session: SessionId, scope: ChangeScope) -> Vec<String> {
        let files = self.changed_files(session, scope).await.unwrap();
        files.iter().map(|it| format!("{} +{} -{}", it.path, it.added, it.removed)).collect()
    }

    async fn land(&self, session: SessionId) -> Vec<String> {
        let plan = self.preview_transfer(session, Transfer::Loose).await.unwrap();
        self.confirm_transfer(session, Transfer::Loose, String::new()).await.unwrap();
        plan.files.into_iter().map(|file| file.path).collect()
    }

    async fn discard(&self, session: SessionId) {
        let named = self.worktree_leftovers(session).await.unwrap();
        self.discard_attempt(session, named).await.unwrap();
    }

    fn notifications(&self) -> Vec<String> {
        self.seen(|seen| {
            let bodies = seen.updates.iter().filter_map(|it| it["notification"]["body"].as_str());
            bodies.map(str::to_owned).collect()
        })
    }
}

#[tokio::test]
async fn attempts_share_a_base_are_compared_and_only_the_kept_ones_own_work_lands() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    write(folder.join(".gitignore"), "*.log\n");
    write(folder.join("old.txt"), "old\n");
    write(folder.join("a.txt"), LINES);
    let head = commit_all(&folder, "Count");
    write(folder.join("a.txt"), LINES.replace('1', "mine"));
    write(folder.join("notes.md"), "Mine\n");
    write(folder.join("forced.log"), "staged, though ignored\n");
    git(&folder, &["add", "--force", "forced.log"]);
    std::fs::remove_file(folder.join("old.txt")).unwrap();
    let scripts = ["sed -i s/9/nine/ a.txt", "sed -i s/9/IX/ a.txt; echo x > b.txt", "touch c.log"];
    for (model, line) in MODELS.into_iter().zip(scripts) {
        scratch.model.on_model(model, "spell", [command(line), say(model)]);
    }
    let (client, origin) = Client::open(&scratch, &folder).await;
    let log = scratch.workspace("outside").join("build.log");
    write(&log, "no symbol frobnicate");
    let label = client.attach_files(origin, vec![log]).await.unwrap().mentions.remove(0);
    let images = vec![client.attach_image(origin, IMAGE.into()).await.unwrap()];
    let line = "date +%N > report.txt; grep -q nine a.txt".to_owned();
    let check =
        Some(Check { command: CheckCommand::Line { line }, repairs: 0, unsandboxed: false });
    let mut plan = AttemptsPlan { with_uncommitted: true, check, ..plan_for(&MODELS) };
    plan.attempts[1].effort = Some("high".into());

    let held = client.start_attempts(origin, draft("See @nothing.md"), plan.clone(), false).await;
    assert_eq!((held.unwrap().problems.len(), count_worktrees(&folder)), (1, 0));
    let message = Draft { text: format!("Spell the nine, as @notes.md and {label} say"), images };
    let started = client.start_attempts(origin, message, plan, false).await.unwrap();
    let [one, two, three] = started.sessions[..] else { panic!("{started:?}") };
    let mut verdicts = Vec::new();
    for (id, model) in [one, two, three].into_iter().zip(MODELS) {
        let session = client.until_answered(id, model).await;
        assert_eq!((session.group(), &session.worktree.unwrap().start), (Some(one), &head));
        assert!(session.usage.is_some_and(|it| it.total > Some(it.used)), "two requests add up");
        verdicts.push(session.verdict.map(|it| it.state));
    }
    assert_eq!(verdicts, [Some(CheckState::Passed), Some(CheckState::Failed), None]);
    client.delete_session(origin).await.unwrap();
    for request in scratch.model.requests() {
        let prompt = request.prompt();
        let copy = prompt.split_once("read at ").unwrap().1.split_once(']').unwrap().0;
        assert_eq!(read_to_string(copy).unwrap(), "no symbol frobnicate");
        assert_eq!(request.images().len(), 1);
        assert!(request.model() != MODELS[1] || request.effort() == Some("high"));
    }

    let root = client.session_root(three).await.unwrap();
    assert_eq!(read(&root, "a.txt"), read(&folder, "a.txt"));
    assert!(root.join("notes.md").exists() && !root.join("old.txt").exists());
    assert_eq!(client.listed(one, ChangeScope::Session).await, ["a.txt +1 -1"]);
    assert_eq!(client.listed(three, ChangeScope::Session).await, [""; 0]);
    let against = ChangeScope::Against { other: one };
    assert_eq!(client.listed(two, against).await, ["a.txt +1 -1", "b.txt +1 -0"]);
    let standings = client.worktree_standings(client.workspace()).await.unwrap();
    assert!(standings.iter().flat_map(|it| &it.overlaps).all(|it| it.folder.is_none()));
    // Each of them has its diff on show, while one is read again and again.
    let list = client.open_changes(one, ChangeScope::Session).await.unwrap().id;
    for _ in 0..6 {
        client.open_changes(two, ChangeScope::Session).await.unwrap();
    }
    client.diff_shapes(list, Vec::new()).await.unwrap();

    // The same attachment goes round twice.
    for text in [format!("Read {label}"), format!("Read {label} again")] {
        let sent = client.send_to_attempts(two, draft(&text), false).await.unwrap();
        assert_eq!(sent.sessions, [one, two, three]);
    }
    for id in [one, two, three] {
        let sent = client.preview_draft(id, format!("Read {label} again")).await.unwrap().text;
        client.until_answered(id, &format!("echo: {sent}")).await;
        let copy = sent.split_once("read at ").unwrap().1.split_once(']').unwrap().0;
        assert_eq!(read_to_string(copy).unwrap(), "no symbol frobnicate");
    }

    // The user has gone on meanwhile, and the group outlasts a restart.
    client.show_session(one).await.unwrap();
    write(folder.join("notes.md"), "Mine, and more\n");
    let client = client.restart(&scratch).await;
    let session = client.until_session(two, |it| it.group() == Some(one)).await;
    assert!(session.attempt.unwrap().worked_ms > session.worked_ms.unwrap(), "three turns add up");
    std::fs::remove_file(client.session_root(one).await.unwrap().join("report.txt")).unwrap();
    assert_eq!(client.land(one).await, ["a.txt"]);
    assert_eq!(read(&folder, "a.txt"), LINES.replace('1', "mine").replace('9', "nine"));
    assert_eq!(read(&folder, "notes.md"), "Mine, and more\n");
    assert!(folder.join("forced.log").exists());

    let named = client.worktree_leftovers(three).await.unwrap();
    assert_eq!(named.as_ref().unwrap().unlanded, [""; 0], "the user's own work is no loss");
    write(root.join("late.txt"), "unseen\n");
    let refusal = client.discard_attempt(three, named).await.unwrap_err();
    assert!(refusal.message.contains("changed since you looked"), "{refusal}");
    for id in [two, three] {
        client.discard(id).await;
        client.until_session(id, |it| it.closed).await;
    }
    assert_eq!(count_worktrees(&folder), 1);
    assert_eq!(git(&folder, &["branch", "--list", "lectern/*"]).lines().count(), 1);
}

#[tokio::test]
async fn of_eight_attempts_those_that_fail_harm_no_other_and_can_go_on() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let folder = scratch.repository("app");
    // Git can have no branch of the second attempt's name beside this one.
    git(&folder, &["branch", "lectern/fix-total-2/taken"]);
    let unknown = http_error(404, json!({"error": {"message": "No model is named gpt-typo"}}));
    scratch.model.on("total", [command("touch fixed"), hold(&gate), say("Fixed.")]);
    scratch.model.on_model("gpt-typo", "total", [unknown]);
    let (client, origin) = Client::open(&scratch, &folder).await;
    let setup = "! git branch --show-current | grep -q -- -4$";
    let lines = json!({"workspace": client.workspace(), "lines": {"setup": setup, "actions": []}});
    client.call("set_workspace_lines", lines).await.unwrap();
    let mut plan = plan_for(&[MODELS[1]; 8]);
    plan.attempts[2] = with_model("gpt-typo");

    let started = client.start_attempts(origin, draft("Fix the total"), plan, false).await.unwrap();
    assert_eq!((started.sessions.len(), count_worktrees(&folder)), (7, 7), "{started:?}");
    assert!(started.failures[0].starts_with("Attempt 2 could not start."), "{started:?}");
    let [first, mistyped, unset, stopped, ..] = started.sessions[..] else { unreachable!() };
    client.until_session(mistyped, |it| it.activity == Activity::Failed).await;
    let setback = client.attempt_progress(mistyped).await.unwrap().setback;
    assert!(matches!(setback, Some(Setback::Failed { .. })), "{setback:?}");
    client.retry_attempt(mistyped, with_model(MODELS[2])).await.unwrap();
    client.until_session(unset, |it| it.setup_unfinished && !it.setting_up).await;

    // The one that is added starts where the others did.
    write(folder.join("later.txt"), "later\n");
    commit_all(&folder, "Go on");
    let added = client.add_attempt(first, with_model(MODELS[0])).await.unwrap();
    assert!(!client.session_root(added).await.unwrap().join("later.txt").exists());
    let full = client.add_attempt(first, with_model(MODELS[0])).await.unwrap_err();
    assert!(full.message.contains("Discard one first"), "{full}");

    for id in [first, stopped] {
        let root = client.session_root(id).await.unwrap();
        eventually("its file", async || root.join("fixed").exists()).await;
    }
    client.stop_and_wait(stopped).await.unwrap();
    assert_eq!(client.attempt_progress(stopped).await.unwrap().setback, Some(Setback::Stopped));
    // The session that the group is named after goes while it runs.
    client.discard(first).await;
    client.delete_session(first).await.unwrap();
    assert_eq!(client.notifications(), [""; 0]);
    gate.open();
    for &id in started.sessions.iter().chain([&added]).filter(|&&id| id != first && id != stopped) {
        assert_eq!(client.until_answered(id, "Fixed.").await.group(), Some(first));
    }
    client
        .until("a notification", |seen| {
            seen.updates.iter().find(|it| it["type"] == "notify").map(drop)
        })
        .await;
    assert_eq!(client.notifications(), ["All attempts have finished."]);

    let again = Gate::new();
    scratch.model.on("Go on from where you stopped", [hold(&again), say("Fixed at last.")]);
    client.retry_attempt(stopped, AttemptChoices::default()).await.unwrap();
    again.reached().await;
    let client = client.restart(&scratch).await;
    assert_eq!(client.attempt_progress(stopped).await.unwrap().setback, Some(Setback::Stopped));
    again.open();
    client.retry_attempt(stopped, AttemptChoices::default()).await.unwrap();
    client.until_answered(stopped, "Fixed at last.").await;
}

#[tokio::test]
async fn a_start_that_is_refused_or_cancelled_leaves_nothing() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let (client, origin) = Client::open(&scratch, &folder).await;
    let refuses = async |plan: AttemptsPlan, words: &str| {
        let error = client.start_attempts(origin, draft("Try"), plan, false).await.unwrap_err();
        assert!(error.message.contains(words), "{words:?} in {error}");
    };
    let two = || plan_for(&MODELS[..2]);
    refuses(two(), "repository").await;
    git(&folder, &["init", "--initial-branch=main"]);
    refuses(two(), "no commit yet").await;
    for text in ["one\n", "two\n"] {
        write(folder.join("a.txt"), text);
        commit_all(&folder, text);
    }
    refuses(plan_for(&[]), "1 to 8").await;
    refuses(plan_for(&[MODELS[0]; 9]), "1 to 8").await;
    refuses(plan_for(&[MODELS[0], " "]), "Type a name").await;
    refuses(AttemptsPlan { base: "--all".into(), ..two() }, "No branch, tag or commit").await;
    let older = AttemptsPlan { base: "HEAD~".into(), with_uncommitted: true, ..two() };
    refuses(older, "does not build on HEAD~").await;
    let command = CheckCommand::Action { name: "Test".into() };
    let check = Some(Check { command, repairs: 0, unsandboxed: false });
    refuses(AttemptsPlan { check, ..two() }, "No action is named Test").await;

    let workspace = client.workspace();
    let slow = SlowCheckout::of(&scratch, &folder, "a.txt");
    let cancel = async {
        slow.reached().await;
        client.cancel(Cancellable::NewWorktree { workspace }).await.unwrap();
    };
    tokio::join!(refuses(two(), "ancelled"), cancel);
    assert_eq!((count_worktrees(&folder), git(&folder, &["branch"])), (0, "* main\n".into()));
    assert_eq!(client.sessions_of(workspace).await.unwrap(), [origin]);
}

#[tokio::test]
async fn uncommitted_work_in_lfs_and_a_submodule_is_carried_and_a_denied_file_is_not() {
    let scratch = Scratch::new();
    let folder = scratch.awkward_repository("app");
    let mine = ["assets/words.dat", "vendor/lib/lib.txt", "src/new.rs"];
    mine.iter().for_each(|file| write(folder.join(file), "mine\n"));
    write(folder.join("src/secret.txt"), "hunter2\n");
    scratch.deny(&folder.join("src/secret.txt"));
    scratch.model.on("add", [command("echo theirs > src/added.rs"), say("Added.")]);
    let (client, origin) = Client::open(&scratch, &folder).await;
    let plan = AttemptsPlan { with_uncommitted: true, ..plan_for(&MODELS[..1]) };
    let id = client.start_attempts(origin, draft("Add"), plan, false).await.unwrap().sessions[0];
    let root = client.until_answered(id, "Added.").await.worktree.unwrap().root;
    assert_eq!(mine.map(|file| read(&root, file)), ["mine\n"; 3]);
    assert!(!root.join("src/secret.txt").exists() && !root.join("far").exists());

    mine.iter().for_each(|file| write(folder.join(file), "mine, and later\n"));
    assert_eq!(client.land(id).await, ["src/added.rs"]);
    assert_eq!(mine.map(|file| read(&folder, file)), ["mine, and later\n"; 3]);
}
