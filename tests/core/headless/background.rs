//! `run --detach`, `status`, `quit` and `serve`, and how long an engine lives.

use lectern_codex::Answer;
use lectern_config::Home;
use lectern_model::{
    BlockState, ChangeScope, Code, FromEngine, TerminalSize, Uptime, encode_message,
};
use lectern_tests::*;
use lectern_workbench::{Connection, EngineCommand};
use serde_json::{Value, json};

use super::{Host, host};
use crate::client::Client;

async fn status(scratch: &Scratch) -> Value {
    host(scratch, scratch.root(), &["status", "--json"]).await.is(0, &[]).json()
}

/// Waits until the work is just this, each piece as "session kind endsWith".
async fn until_work(scratch: &Scratch, wanted: &[&str]) {
    eventually(&format!("{wanted:?}"), async || {
        let status = status(scratch).await;
        let line = |it: &Value| format!("{} {} {}", it["session"], it["kind"], it["endsWith"]);
        let lines = status["work"].as_array().unwrap().iter().map(|it| line(it).replace('"', ""));
        if Vec::from_iter(lines) == wanted { Ok(()) } else { Err(status) }
    })
    .await;
}

async fn until_nothing_runs(scratch: &Scratch) {
    eventually("no process", async || {
        let all = scratch.processes("");
        if all.is_empty() { Ok(()) } else { Err(format!("{all:#?}")) }
    })
    .await;
}

#[tokio::test]
async fn a_detached_run_keeps_the_machine_awake_notifies_and_leaves_nothing_behind() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let (root, bus) = (scratch.workspace("app"), Bus::start(&scratch).await);
    for command in ["status", "quit"] {
        let said = host(&scratch, &root, &[command]).await.is(0, &[]).stdout;
        assert_eq!(said, "Lectern is not running.\n");
    }
    assert!(!Home::within(&scratch.lectern_home()).store().exists());

    // Codex pursues the goal in one turn after another, with a moment's rest between them.
    const GOAL: &str = r#"source="goal""#;
    scratch.model.on("Begin it", [call("create_goal", json!({"objective": "Ship it"}))]);
    scratch.model.on(GOAL, [hold(&gate), say("Begun.")]);
    let started =
        host(&scratch, &root, &["run", "--detach", "--json", "Begin it"]).await.is(0, &[]);
    let running = json!({"session": 1, "status": "running", "answer": "", "root": root, "changes": [], "check": null});
    assert_eq!(started.json(), running);
    gate.reached().await;
    bus.until_awake(true).await;
    let said = host(&scratch, &root, &["status"]).await.stdout;
    let rows =
        format!("Session 1 in {}: Begin it\n  Working (in the background)\n", root.display());
    assert!(said.contains("with no window") && said.contains(&rows), "{said}");

    let met = call("update_goal", json!({"status": "complete"}));
    let last = Gate::new();
    scratch
        .model
        .on(GOAL, [say("Onward."), hold(&last), command("touch made"), met, say("Shipped.")]);
    gate.open();
    // Codex waits for no snapshot before a turn of its own, and `open_changes` does.
    let (engine, _) =
        Connection::open(&Home::within(&scratch.lectern_home())).await.unwrap().unwrap();
    eventually("the last turn", async || {
        engine.latest_answer(SessionId(1)).await.unwrap() == "Onward."
    })
    .await;
    engine.open_changes(SessionId(1), ChangeScope::Latest).await.unwrap();
    engine.leave().await.unwrap();
    last.open();
    until_nothing_runs(&scratch).await;
    bus.until_notified(&["app: Begin it | Codex has finished."]).await;
    assert!(host(&scratch, &root, &["export", "1"]).await.stdout.contains("Shipped."));
    assert!(root.join("made").exists());
    host(&scratch, &root, &["undo", "1", "--yes"]).await.is(0, &[]);
    assert!(!root.join("made").exists());

    let gate = Gate::new();
    scratch.model.on("killed", [hold(&gate)]);
    assert_eq!(host(&scratch, &root, &["run", "--detach", "killed"]).await.stdout, "2\n");
    gate.reached().await;
    bus.until_awake(true).await;
    kill(scratch.engine().unwrap());
    bus.until_awake(false).await;
    until_nothing_runs(&scratch).await;
}

#[tokio::test]
async fn only_what_was_detached_outlives_a_window_and_quit_ends_it_all() {
    let (scratch, gates) = (Scratch::new(), [(); 3].map(|()| Gate::new()));
    let (root, bus) = (scratch.workspace("app"), Bus::start(&scratch).await);
    scratch.model.on("Ask me", [escalated_command("true", "To see."), hold(&gates[0])]);
    scratch.model.on("window's", [hold(&gates[1])]).on("followed", [hold(&gates[2])]);
    host(&scratch, &root, &["run", "--detach", "Ask me"]).await.is(0, &[]);
    bus.until_notified(&["app: Ask me | Codex is waiting for you."]).await;
    bus.until_awake(false).await;
    let engine = scratch.engine().unwrap();

    let home = Home::within(&scratch.lectern_home());
    let open_window = async || {
        let (window, _) = Connection::open(&home).await.unwrap().unwrap();
        window.claim_window().await.unwrap().unwrap();
        window
    };
    let (window, first) = (open_window().await, SessionId(1));
    assert!(!window.is_at_work().await.unwrap());
    let second = window.new_session(WorkspaceId(1)).await.unwrap();
    window.send(second, "window's".into()).await.unwrap();
    gates[1].reached().await;
    until_work(&scratch, &["1 waiting nothing", "2 turn window"]).await;
    assert!(window.is_at_work().await.unwrap());
    drop(window);
    until_work(&scratch, &["1 waiting nothing"]).await;

    // An answer leaves the turn detached, but the next turn is the window's.
    let window = open_window().await;
    let id = window.waiting_request(first).await.unwrap().unwrap().id;
    let at = lectern_model::BlockRef { session: first, parent: None, id };
    window.answer(at, Answer::Approve).await.unwrap();
    gates[0].reached().await;
    bus.until_awake(true).await;
    until_work(&scratch, &["1 turn nothing"]).await;
    window.stop_and_wait(first).await.unwrap();
    window.send(first, "window's again".into()).await.unwrap();
    until_work(&scratch, &["1 turn window"]).await;
    window.detach().await.unwrap();
    window.leave().await.unwrap();

    let run = Host::start(&scratch, &root, &["run", "--json", "followed"]);
    gates[2].reached().await;
    until_work(&scratch, &["1 turn nothing", "3 turn run"]).await;
    assert_eq!(scratch.engine(), Some(engine));
    let said = host(&scratch, &root, &["quit"]).await.is(0, &[]).stdout;
    assert!(said.contains("Session 1 in") && said.contains("Session 3 in"), "{said}");
    run.ended().await.is(1, &[]);
    until_nothing_runs(&scratch).await;
}

#[tokio::test]
async fn a_kept_terminal_holds_the_engine_only_while_it_runs_a_program() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    let socket = Home::within(&scratch.lectern_home()).socket().unwrap();
    let (client, session) = Client::open(&scratch, &root).await;
    let shell = client.open_terminal(session, TerminalSize::default()).await.unwrap();
    client.write_terminal(shell, b"sleep 981\r".to_vec()).await.unwrap();
    eventually("the job", async || !scratch.processes("sleep 981").is_empty()).await;
    until_work(&scratch, &["1 terminal window"]).await;
    client.keep_working().await.unwrap();
    client.quit().await.unwrap();
    until_work(&scratch, &["1 terminal nothing"]).await;

    kill(scratch.processes("sleep 981")[0].pid);
    eventually("the engine's end", async || !socket.exists()).await;
    until_nothing_runs(&scratch).await;
}

#[tokio::test]
async fn serve_keeps_up_an_engine_that_runs_and_takes_its_place_once_that_is_idle() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.workspace("app");
    scratch.model.on("work", [hold(&gate), say("Uncut.")]);
    host(&scratch, &root, &["run", "--detach", "work"]).await.is(0, &[]);
    gate.reached().await;
    let first = scratch.engine().unwrap();
    let serve = Host::start(&scratch, &root, &["serve"]);
    serve.until_said(&format!("already runs, process {first}")).await;
    host(&scratch, &root, &["quit", "--when-idle"]).await.is(0, &[]);
    let now = status(&scratch).await;
    assert_eq!((&now["pid"], &now["serving"]), (&json!(first), &json!(true)));

    gate.open();
    serve.until_said("Serving /").await;
    assert!(host(&scratch, &root, &["export", "1"]).await.stdout.contains("Uncut."));
    serve.signal("SIGHUP");
    assert_eq!(host(&scratch, &root, &["run", "hello"]).await.stdout, "echo: hello\n");
    let idle = json!({"running": true, "pid": serve.child.id(), "serving": true, "window": false, "work": []});
    assert_eq!(status(&scratch).await, idle);
    host(&scratch, &root, &["quit"]).await.is(0, &[]);
    serve.ended().await.is(0, &[]);
    until_nothing_runs(&scratch).await;
}

#[tokio::test]
async fn after_a_crash_serve_sends_the_messages_that_were_in_line() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.workspace("app");
    scratch.set("max_running", 1);
    scratch.model.on("ahead", [hold(&gate)]);
    let serve = Host::start(&scratch, &root, &["serve"]);
    serve.until_said("Serving /").await;
    host(&scratch, &root, &["run", "--detach", "ahead"]).await.is(0, &[]);
    gate.reached().await;
    host(&scratch, &root, &["run", "--detach", "behind"]).await.is(0, &[]);
    serve.signal("SIGKILL");
    until_nothing_runs(&scratch).await;

    let serve = Host::start(&scratch, &root, &["serve"]);
    scratch.model.request("behind").await;
    until_work(&scratch, &[]).await;
    assert!(host(&scratch, &root, &["export", "2"]).await.stdout.contains("echo: behind"));
    host(&scratch, &root, &["quit"]).await.is(0, &[]);
    serve.ended().await.is(0, &[]);
}

#[tokio::test]
async fn with_no_systemd_the_remedy_says_what_to_run_and_running_that_works() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    let no_manager = [("XDG_RUNTIME_DIR", scratch.root().to_str().unwrap())];
    let client = Client::start_with(&scratch, &no_manager).await;
    let session = client.open_folder(root.clone()).await.unwrap();
    let (workspace, uptime) = (WorkspaceId(1), |is_served| Ok(Uptime { is_served, advice: None }));
    assert_eq!(client.uptime(workspace).await, uptime(false));
    let remedy = client.stay_up(workspace).await.unwrap_err().message;
    let home = format!("Run `LECTERN_HOME={} ", scratch.lectern_home().display());
    assert!(remedy.contains(&home) && remedy.contains(" serve`"), "{remedy}");
    assert!(!scratch.root().join("home/.config/systemd").exists());

    let serve = Host::start(&scratch, &root, &["serve"]);
    serve.until_said("already runs").await;
    assert_eq!(client.stay_up(workspace).await, uptime(true));
    // Even an engine that stays ends the window's own work with the window.
    client.run_user_command(session, "sleep 982".into()).await.unwrap();
    client.block("command", BlockState::Running).await;
    client.quit().await.unwrap();
    until_work(&scratch, &[]).await;
    assert_eq!(status(&scratch).await["serving"], true);
    serve.signal("SIGTERM");
    serve.ended().await.is(0, &[]);
    until_nothing_runs(&scratch).await;
}

/// A test cannot have a systemd of its own, so this starts what the unit says, as that would.
const SYSTEMCTL: &str = r#"#!/bin/sh
[ "$2 $3" = "enable --now" ] || exit 0
unit=$XDG_CONFIG_HOME/systemd/user/$4
words=$(sed -n 's/^Environment=//p; s/^ExecStart=//p' "$unit" | tr '\n' ' ')
eval "setsid -f env -u LECTERN_HOME $words" >/dev/null 2>&1
"#;

#[tokio::test]
async fn the_remedy_writes_and_starts_a_unit_that_serves_this_instance() {
    let scratch = Scratch::new();
    let (root, bin) = (scratch.workspace("app"), scratch.root().join("bin"));
    write_program(bin.join("systemctl"), SYSTEMCTL);
    let mut args = Vec::from_iter(scratch.env().iter().map(|(name, it)| format!("{name}={it}")));
    args.push(format!("PATH={}:{}", bin.display(), std::env::var("PATH").unwrap()));
    args.extend([built("lectern-host").display().to_string(), "run-engine".into()]);
    let home = Home::within(&scratch.lectern_home());
    let (client, _) = EngineCommand("env".into(), args).connect(&home).await.unwrap();
    let workspace = client.add_workspace(root.display().to_string()).await.unwrap();
    assert!(client.stay_up(workspace).await.unwrap().is_served);
    client.leave().await.unwrap();
    assert_eq!(status(&scratch).await["serving"], true);
    host(&scratch, &root, &["quit"]).await.is(0, &[]);
    until_nothing_runs(&scratch).await;
}

#[tokio::test]
async fn what_a_window_began_on_a_host_outlives_it_and_then_the_engine_there_exits() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    scratch.model.on("far away", [hold(&gate), say("Done there.")]);
    let remote = Remote::start(&scratch).await;
    let client = Client::start(&scratch).await;
    let session = client.open_remote(remote.url(&remote.repository("app"))).await.unwrap();
    let shell = client.open_terminal(session, TerminalSize::default()).await.unwrap();
    client.write_terminal(shell, b"sleep 983\r".to_vec()).await.unwrap();
    client.send(session, "far away".into()).await.unwrap();
    gate.reached().await;
    eventually("the job", async || !remote.processes("sleep 983").is_empty()).await;
    assert!(!client.is_at_work().await.unwrap());
    client.quit().await.unwrap();

    let said = remote.sh("lectern-host status");
    assert!(said.contains("Working (in the background)"), "{said}");
    assert!(said.contains("In a terminal: sleep 983 (in the background)"), "{said}");
    kill(remote.processes("sleep 983")[0].pid);
    gate.open();
    eventually("the engine's end", async || remote.engine().is_none()).await;
    assert!(remote.sh("lectern-host export 1").contains("Done there."));
}

#[tokio::test]
async fn quit_ends_an_engine_of_another_version_and_waits_until_it_has_saved() {
    // It refuses every client with the words in a file, and takes a moment to save.
    const ENGINE: &str = "const fs = require('fs');
        process.on('SIGTERM', () => setTimeout(() => process.exit(fs.writeFileSync('saved', '')), 200));
        require('net').createServer((client) => client.on('error', () => {})
            .once('data', () => client.end(fs.readFileSync('refusal'))))
            .listen(process.argv[1], () => fs.writeFileSync('listening', ''))";
    let scratch = Scratch::new();
    let (root, home) = (scratch.root(), Home::within(&scratch.lectern_home()));
    let refuse = |words: &str| {
        let refusal = FromEngine::Closed(Err(Code::BadRequest.because(words)));
        write(root.join("refusal"), encode_message(&refusal, u32::MAX).unwrap());
    };
    home.create().unwrap();
    let mut node = tokio::process::Command::new("node");
    node.args(["-e", ENGINE]).arg(home.socket().unwrap()).current_dir(root);
    let mut engine = node.kill_on_drop(true).spawn().unwrap();
    eventually("its socket", async || root.join("listening").exists()).await;

    refuse("Lectern takes no commands from inside a sandbox.");
    host(&scratch, root, &["quit"]).await.is(1, &["inside a sandbox"]);
    refuse("The running Lectern is older than this program. Quit it, and start it again.");
    host(&scratch, root, &["quit", "--when-idle"]).await.is(1, &["cannot be asked to wait"]);
    let refusal = Connection::open(&home).await.map(drop).unwrap_err();
    assert!(refusal.message.contains("`lectern quit`"), "{refusal}");
    let said = host(&scratch, root, &["status"]).await.is(0, &[]).stdout;
    assert!(said.contains("another version") && said.ends_with(" quit\n"), "{said}");
    assert_eq!(status(&scratch).await["pid"], engine.id().unwrap());
    assert!(!root.join("saved").exists());

    host(&scratch, root, &["quit"]).await.is(0, &[]);
    assert!(root.join("saved").exists());
    assert!(engine.wait().await.unwrap().success());
}

#[tokio::test]
async fn a_detached_run_goes_on_behind_a_set_up_that_the_window_began() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (root, ready) = (scratch.repository("app"), scratch.root().join("ready"));
    let (client, _) = Client::open(&scratch, &root).await;
    let setup = format!("until test -e {}; do sleep 0.1; done", ready.display());
    let made = client.new_worktree_session(WorkspaceId(1), "side".into(), "main".into(), setup);
    let session = made.await.unwrap().to_string();
    host(&scratch, &root, &["run", "--session", &session, "--detach", "later"]).await.is(0, &[]);
    until_work(&scratch, &["2 setup nothing"]).await;
    write(&ready, "");
    scratch.model.request("later").await;
}

#[tokio::test]
async fn a_run_that_was_in_line_at_a_quit_does_not_start_with_the_next_window() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    scratch.set("max_running", 1).model.on("first", [hold(&gate)]);
    let root = scratch.workspace("app");
    let first = Host::start(&scratch, &root, &["run", "first"]);
    gate.reached().await;
    let second = Host::start(&scratch, &root, &["run", "second"]);
    until_work(&scratch, &["1 turn run", "2 turn run"]).await;
    host(&scratch, &root, &["quit"]).await.is(0, &[]);
    tokio::join!(first.ended(), second.ended());

    let (client, session) = Client::open(&scratch, &root).await;
    client.turn(session, "third").await;
    let prompts = Vec::from_iter(scratch.model.requests().iter().map(|it| it.prompt()));
    assert_eq!(prompts, ["first", "third"]);
}
