//! Faults of the machine, tried on the real program.

mod cuts;
mod disk;
mod folders;
mod kills;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use lectern_tests::*;

const ANSWER: &str = "[data-block=assistant]";

on_both_versions!(sigterm_and_sigkill_leave_no_process);

/// Sends a message, and waits for its echo and the end of its turn.
async fn echo(window: &Window<'_>, text: &str) {
    window.send(text).await;
    window.wait_for((ANSWER, &*format!("echo: {text}"))).await;
    window.wait_until_gone(button("Stop")).await;
}

async fn with_a_command_running(scratch: &Scratch) -> Window<'_> {
    scratch.add_mcp_server().configure("sandbox_mode", "danger-full-access");
    scratch.model.on("wait", [command("sleep 765 & sleep 765")]);
    let window = Window::open(scratch, &[&scratch.workspace("app")]).await;
    window.send("wait").await;
    eventually("the commands", async || scratch.processes("sleep 765").len() > 1).await;
    window
}

/// Ends the app, and waits for what its Codex had running. A new launch starts a Codex of its own.
async fn nothing_survives(scratch: &Scratch, ending: impl Future<Output = ()>) {
    let doomed =
        ["sleep 765", "app-server", "lectern-test-mcp"].map(|name| (name, scratch.processes(name)));
    ending.await;
    for (name, processes) in doomed {
        let are_gone = async || !processes.iter().any(|process| is_running(process.pid));
        eventually(&format!("the end of {name}"), are_gone).await;
    }
}

async fn sigterm_and_sigkill_leave_no_process(version: Version) {
    for name in ["SIGTERM", "SIGKILL"] {
        let scratch = Scratch::with(version);
        let window = with_a_command_running(&scratch).await;
        nothing_survives(&scratch, async { signal(window.pid(), name) }).await;
        eventually("the watcher's end", async || scratch.processes("end-orphans").is_empty()).await;
    }
}

#[tokio::test]
async fn a_killed_engine_leaves_nothing_running_and_the_window_goes_on_with_another() {
    let scratch = Scratch::with(Version::Legacy);
    let window = with_a_command_running(&scratch).await;
    let engine = scratch.engine().unwrap();
    nothing_survives(&scratch, async { kill(engine) }).await;
    window.wait_for_text("Turn interrupted").await;
    echo(&window, "still here").await;
    window.wait_for(("[data-block=user]", "wait")).await;
}

#[tokio::test]
async fn the_next_launch_ends_what_is_left_if_the_watcher_was_killed_too() {
    let scratch = Scratch::with(Version::Legacy);
    let mut window = with_a_command_running(&scratch).await;
    let [watcher] = &scratch.processes("lectern-watch")[..] else { panic!("not one watcher") };
    let kill_and_relaunch = async {
        kill(watcher.pid);
        window.kill().await;
        window.relaunch(&[]).await;
    };
    nothing_survives(&scratch, kill_and_relaunch).await;
}

#[tokio::test]
async fn sigterm_quits_while_a_file_dialog_shows_an_alert() {
    let scratch = Scratch::new();
    let window = with_a_command_running(&scratch).await;
    window.press("Control+o").await;
    window.answer_file_dialog("Add a workspace", &scratch.root().join("no/such/folder")).await;
    window.wait_for_windows(3).await;
    nothing_survives(&scratch, async { signal(window.pid(), "SIGTERM") }).await;
    window.exited().await;
}

#[tokio::test]
async fn a_newer_store_is_explained_in_the_window() {
    let scratch = Scratch::new();
    write(scratch.lectern_home().join("data/store/format.json"), r#"{"version": 99}"#);
    Window::open(&scratch, &[]).await.wait_for_text("newer Lectern").await;
    assert!(!scratch.lectern_home().join("data/store/db").exists());
}

#[tokio::test]
async fn a_locked_store_is_explained_in_the_window() {
    let scratch = Scratch::new();
    scratch.store_sessions(&[2]);
    let file = scratch.lectern_home().join("data/store/db/db");
    let (holder, before) = (std::fs::File::open(&file).unwrap(), std::fs::read(&file).unwrap());
    holder.lock().unwrap();
    Window::open(&scratch, &[]).await.wait_for_text("Another program is using").await;
    assert!(std::fs::read(&file).unwrap() == before);
}

fn mode_of(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[tokio::test]
async fn data_and_logs_are_private_and_logs_hold_no_message_or_key() {
    let scratch = Scratch::new();
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    scratch.model.on("zebra", [command("echo giraffe"), add_file("new.txt", "x"), say("okapi")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.type_into("input[aria-label='API key']", "tapir").await;
    window.press("Enter").await;
    window.wait_until_gone("input[aria-label='API key']").await;
    window.send("zebra").await;
    window.wait_for((ANSWER, "okapi")).await;
    window.wait_until_gone(button("Stop")).await;
    let home = scratch.lectern_home();
    for (path, mode) in
        [("data", 0o700), ("logs", 0o700), ("data/socket", 0o600), ("data/store/db/db", 0o600)]
    {
        assert_eq!(mode_of(&home.join(path)), mode, "{path}");
    }
    // There are two if midnight has passed.
    let files =
        || Vec::from_iter(home.join("logs").read_dir().unwrap().map(|it| it.unwrap().path()));
    let is_private = |file: &PathBuf| mode_of(file) == 0o600;
    assert!(files().iter().all(is_private));
    let log = String::from_iter(files().iter().map(|file| std::fs::read_to_string(file).unwrap()));
    let secrets = ["zebra", "giraffe", "okapi", "tapir"];
    assert!(log.contains("Codex") && secrets.iter().all(|word| !log.contains(word)), "{log}");

    // As the next day's file begins. The end of a Codex is logged.
    let latest = files().into_iter().max().unwrap();
    std::fs::set_permissions(latest, PermissionsExt::from_mode(0o644)).unwrap();
    scratch.processes("app-server").iter().for_each(|process| kill(process.pid));
    eventually("a private log", async || files().iter().max().is_some_and(is_private)).await;
}

#[tokio::test]
async fn neither_an_answer_nor_the_page_can_make_a_request() {
    let scratch = Scratch::new();
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/a.png", server.local_addr().unwrap());
    scratch.model.on("go", [say(format!("![a]({url}) [b]({url}) <img src={url}> End."))]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("go").await;
    window.wait_for((ANSWER, "End.")).await;
    let attempts = format!(
        "const image = Object.assign(new Image(), {{ src: '{url}' }});
        const attempts = [image.decode(), fetch('{url}', {{ mode: 'no-cors' }})];
        return (await Promise.allSettled(attempts)).map(({{ status }}) => status)"
    );
    assert_eq!(window.script(&attempts).await, serde_json::json!(["rejected", "rejected"]));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
