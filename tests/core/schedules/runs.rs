//! What becomes of a run: its budget, its failures, its clean-up and its place in the history.

use std::path::Path;

use lectern_config::Home;
use lectern_model::RunOutcome::{Completed, Failed, Missed, OverBudget, Stopped};
use lectern_model::{
    Activity, BlockState, Content, Draft, Schedule, ScheduleId, SchedulePlan, ScheduledRun,
    WorkspaceLines,
};
use lectern_store::{Batch, Key, Store};
use lectern_tests::*;
use serde_json::json;

use super::worktrees_and_branches;
use crate::client::Client;

const ID: ScheduleId = ScheduleId(1);
const WORKSPACE: WorkspaceId = WorkspaceId(1);

fn plan() -> SchedulePlan {
    let [prompt, cron, zone] = ["Look around", "0 0 29 2 *", "UTC"].map(String::from);
    SchedulePlan { prompt, cron, zone, worktree: true, budget_seconds: 3600, ..Default::default() }
}

async fn open(scratch: &Scratch, root: &Path) -> Client {
    scratch.keep_local();
    let (client, _) = Client::open(scratch, root).await;
    assert_eq!(client.add_schedule(WORKSPACE, plan()).await, Ok(ID));
    client
}

async fn at_rest(client: &Client) -> Schedule {
    eventually("the run to end", async || {
        let listed = client.all_schedules().await.unwrap().remove(0);
        if listed.is_running { Err(format!("{listed:#?}")) } else { Ok(listed.schedule) }
    })
    .await
}

async fn run(client: &Client) -> (SessionId, ScheduledRun) {
    let session = client.run_schedule(ID).await.unwrap();
    (session, at_rest(client).await.runs.pop().unwrap())
}

async fn until_notified(client: &Client, body: &str) {
    let is_it = |update: &serde_json::Value| update["notification"]["body"] == body;
    client.until(body, |seen| seen.updates.iter().any(is_it).then_some(())).await;
}

#[tokio::test]
async fn a_request_waits_within_the_budget_and_three_failures_pause_the_schedule() {
    let scratch = Scratch::new();
    let (root, outside) = (scratch.repository("app"), scratch.root().join("outside"));
    let touch = || escalated_command(format!("touch {}", outside.display()), "It is needed");
    scratch.model.on("Look", [touch()]);
    let client = open(&scratch, &root).await;
    let session = client.run_schedule(ID).await.unwrap();
    client.until_session(session, |it| it.activity == Activity::Waiting).await;
    until_notified(&client, "Codex is waiting for you.").await;
    client.edit_schedule(ID, SchedulePlan { budget_seconds: 1, ..plan() }).await.unwrap();
    let last = at_rest(&client).await.runs.remove(0);
    assert!(last.outcome == OverBudget && last.reason.unwrap().contains("1 second"));
    client.until_session(session, |it| it.activity == Activity::Failed).await;
    until_notified(&client, "The run was stopped at its budget.").await;

    scratch.model.on("Look", [command("true"), hold(&Gate::new())]);
    client.edit_schedule(ID, SchedulePlan { budget_tokens: Some(10), ..plan() }).await.unwrap();
    let (_, last) = run(&client).await;
    assert!(last.outcome == OverBudget && last.tokens > 10.0, "{last:?}");
    assert!(!at_rest(&client).await.paused && !outside.exists());

    client.edit_schedule(ID, plan()).await.unwrap();
    scratch.model.on("Look", [http_error(400, json!({"error": {"message": "Unwell"}}))]);
    assert_eq!(run(&client).await.1.outcome, Failed);
    assert!(at_rest(&client).await.pause_reason.unwrap().contains("3 runs in a row"));
    until_notified(&client, "Its schedule has paused itself.").await;
    assert_eq!(worktrees_and_branches(&root), (3, 3), "each can still go on in its own");
    client.seen(|seen| assert_eq!(seen.layout.tabs, [SessionId(1)]));

    // The user is there after all, and approves.
    client.pause_schedule(ID, false).await.unwrap();
    scratch.model.on("Look", [touch()]);
    let session = client.run_schedule(ID).await.unwrap();
    client.show_session(session).await.unwrap();
    client.until_shown(session).await;
    let (at, _) = client.block("approval", BlockState::Waiting).await;
    client.answer(at, lectern_codex::Answer::Approve).await.unwrap();
    let schedule = at_rest(&client).await;
    assert!(schedule.runs[3].outcome == Completed && !schedule.paused && outside.exists());
}

#[tokio::test]
async fn old_runs_are_dropped_unless_they_hold_work_or_the_user_has_gone_on_with_them() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.repository("app");
    let client = open(&scratch, &root).await;
    let lines = WorkspaceLines { setup: "touch installed".into(), actions: Vec::new() };
    client.set_workspace_lines(WORKSPACE, lines).await.unwrap();

    // What the set-up wrote is no reason to keep a worktree, and the answer is still a result.
    scratch.model.on("Look", [background_command("sleep 987"), say("See README.md:1.")]);
    let (answered, entry) = run(&client).await;
    assert!(entry.outcome == Completed && !entry.changed, "{entry:?}");
    client.until_session(answered, |it| it.unread && it.worktree.is_none()).await;
    assert_eq!(worktrees_and_branches(&root), (0, 0));
    eventually("its command to end", async || scratch.processes("sleep 987").is_empty()).await;

    scratch.model.on("Look", [say("Nothing to do.")]).on("Go on", [command("touch by-reply")]);
    let (continued, _) = run(&client).await;
    client.show_session(continued).await.unwrap();
    client.until_shown(continued).await;
    client.turn(continued, "Go on").await;
    client.until_session(continued, |it| it.schedule.is_none()).await;
    assert!(root.join("by-reply").exists());

    let mut changing = Vec::new();
    for name in ["landed", "unlanded"] {
        scratch.model.on("Look", [add_file(name, "text")]);
        let (session, entry) = run(&client).await;
        assert!(entry.changed);
        client.dismiss_session(session).await.unwrap();
        changing.push(session);
    }
    client.preview_apply(changing[0]).await.unwrap();
    client.apply_worktree(changing[0]).await.unwrap();
    let thread = client.until_session(answered, |_| true).await.thread.unwrap();
    let mut schedule = at_rest(&client).await;
    client.quit().await.unwrap();

    let missed = ScheduledRun { outcome: Missed, count: 1, ..ScheduledRun::default() };
    schedule.runs.extend((0..29).map(|at| ScheduledRun { at: f64::from(at), ..missed.clone() }));
    let mut batch = Batch::default();
    batch.put(Key::Schedule(ID), &schedule).unwrap();
    Store::open(&Home::within(&scratch.lectern_home()).store()).unwrap().commit(batch).unwrap();

    let client = Client::start(&scratch).await;
    scratch.model.on("Look", [say("Nothing to do.")]);
    let (last, _) = run(&client).await;
    let runs = at_rest(&client).await.runs;
    assert_eq!((runs.len(), runs[0].session), (31, Some(changing[1])));
    let kept = client.sessions_of(WORKSPACE).await.unwrap();
    assert_eq!(kept, [SessionId(1), continued, changing[1], last]);
    assert_eq!(worktrees_and_branches(&root), (1, 1));
    let mut find = std::process::Command::new("find");
    find.arg(scratch.codex_home()).args(["-name", &format!("*{thread}.jsonl")]);
    assert_eq!(find.output().unwrap().stdout, b"");
}

#[tokio::test]
async fn an_ignored_report_keeps_its_worktree_and_a_cache_does_not() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    write(root.join(".git/info/exclude"), "coverage/\n");
    let client = open(&scratch, &root).await;
    for (answer, kept) in [("The coverage is 80%.", 0), ("See coverage/index.html.", 1)] {
        let report = command("mkdir coverage; touch coverage/index.html");
        scratch.model.on("Look", [report, say(answer)]);
        assert_eq!(run(&client).await.1.changed, kept == 1);
        assert_eq!(worktrees_and_branches(&root), (kept, kept));
    }
}

#[tokio::test]
async fn a_run_that_the_user_writes_to_has_no_budget_and_keeps_its_worktree() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.repository("app");
    scratch.model.on("Look", [hold(&gate), say("Nothing to do.")]);
    let client = open(&scratch, &root).await;
    client.edit_schedule(ID, SchedulePlan { budget_tokens: Some(10), ..plan() }).await.unwrap();
    let session = client.run_schedule(ID).await.unwrap();
    gate.reached().await;
    let draft = Draft { text: "Go on".into(), images: Vec::new() };
    client.send_draft(session, draft, false, false).await.unwrap();
    gate.open();
    let entry = at_rest(&client).await.runs.remove(0);
    assert!(entry.outcome == Completed && entry.tokens > 10.0, "{entry:?}");
    assert_eq!(worktrees_and_branches(&root), (1, 1));
}

#[tokio::test]
async fn a_run_is_stopped_while_its_worktree_is_being_made() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    write_hook(&root, "post-checkout", "sleep 986");
    let client = open(&scratch, &root).await;
    let session = client.run_schedule(ID).await.unwrap();
    eventually("the hook", async || !scratch.processes("sleep 986").is_empty()).await;
    assert_eq!(client.engine().stop_and_wait(session).await, Ok(true));
    assert_eq!(at_rest(&client).await.runs[0].outcome, Stopped);
    assert_eq!((scratch.model.requests().len(), worktrees_and_branches(&root)), (0, (0, 0)));
}

#[tokio::test]
async fn two_runs_and_a_session_of_another_workspace_make_their_worktrees_one_after_another() {
    let scratch = Scratch::new();
    let (root, log) = (scratch.repository("app"), scratch.root().join("log"));
    let slow = format!("echo in >> {log:?}; sleep 0.3; echo out >> {log:?}");
    write_hook(&root, "post-checkout", &slow);
    let client = open(&scratch, &root).await;
    let other = client.add_schedule(WORKSPACE, plan()).await.unwrap();
    let linked = scratch.root().join("linked");
    git(&root, &["worktree", "add", "--no-checkout", linked.to_str().unwrap()]);
    let linked = client.engine().add_workspace(linked.to_str().unwrap().into()).await.unwrap();

    let new = client.new_worktree_session(linked, "side".into(), "main".into(), String::new());
    let (first, second, new) =
        tokio::join!(client.run_schedule(ID), client.run_schedule(other), new);
    first.and(second).and(new).unwrap();
    eventually("both prompts", async || scratch.model.requests().len() == 2).await;
    assert_eq!(std::fs::read_to_string(log).unwrap(), "in\nout\n".repeat(3));
}

#[tokio::test]
async fn a_schedule_follows_its_workspace_and_pauses_without_it() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.repository("app");
    let client = open(&scratch, &root).await;
    let moved = root.with_file_name("moved");
    std::fs::rename(&root, &moved).unwrap();
    let (session, entry) = run(&client).await;
    assert_eq!(entry.outcome, Failed);
    client.show_session(session).await.unwrap();
    client.until_shown(session).await;
    let (_, error) = client.block("error", BlockState::Failed).await;
    assert!(
        matches!(&error, Content::Error { message, .. } if message.contains("Locate folder")),
        "{error:?}"
    );

    let folder = moved.to_str().unwrap().to_owned();
    let relocate = async || Commands::move_workspace(&*client, WORKSPACE, folder.clone()).await;
    eventually("the move", relocate).await;
    scratch.model.on("Look", [hold(&gate)]);
    client.run_schedule(ID).await.unwrap();
    gate.reached().await;
    Commands::remove_workspace(&*client, WORKSPACE).await.unwrap();
    let schedule = at_rest(&client).await;
    assert_eq!(schedule.runs[1].outcome, Stopped);
    assert!(schedule.pause_reason.unwrap().contains("was removed"));
    client.pause_schedule(ID, false).await.unwrap_err();

    // Removing a schedule stops its run, and still cleans up after it.
    client.add_workspace(folder).await.unwrap();
    let gate = Gate::new();
    scratch.model.on("Look", [hold(&gate)]);
    let session = client.run_schedule(ID).await.unwrap();
    gate.reached().await;
    client.until_session(session, |it| it.worktree.is_some()).await;
    client.remove_schedule(ID).await.unwrap();
    client.until_session(session, |it| it.worktree.is_none()).await;
    assert_eq!(worktrees_and_branches(&moved), (0, 0));
}

#[tokio::test]
async fn a_remote_workspaces_schedule_is_kept_and_run_on_its_host() {
    let scratch = Scratch::new();
    scratch.model.on("Look", [add_file("report", "text")]);
    let remote = Remote::start(&scratch).await;
    let client = open(&scratch, &scratch.repository("app")).await;
    let opened = client.open_remote(remote.url(&remote.repository("shop"))).await.unwrap();
    let workspace = client.until_session(opened, |_| true).await.workspace;
    let id = client.add_schedule(workspace, plan()).await.unwrap();
    let session = client.run_schedule(id).await.unwrap();
    let entry = eventually("its result", async || {
        let runs = client.schedules(workspace).await.unwrap().remove(0).schedule.runs;
        runs.into_iter().find(|run| run.changed)
    });
    assert_eq!(entry.await.session, Some(session));
    let run = client.until_session(session, |it| it.unread && it.schedule == Some(id)).await;
    assert_eq!(remote.read(run.worktree.unwrap().root.join("report")), "text\n");
    assert!(remote.sh("lectern-host schedule list").contains("completed"));
    assert!(at_rest(&client).await.runs.is_empty(), "the local schedule has the same number");
}
