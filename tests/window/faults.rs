//! Faults of the machine, tried on the real program. `LECTERN_KILLS=200` makes the first a long run.

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use lectern_tests::*;

const ANSWER: &str = "[data-block=assistant]";

async fn exported(window: &Window<'_>) -> String {
    String::from_utf8(window.cli(&["export", "1"]).await.stdout).unwrap()
}

/// A message shows only once it is on disk.
async fn send_and_see(window: &Window<'_>, text: &str) {
    window.send(text).await;
    window.wait_for(("[data-block=user]", text)).await;
}

#[tokio::test]
async fn a_kill_at_any_moment_loses_no_message_and_leaves_nothing_running() {
    let kills = std::env::var("LECTERN_KILLS").map_or(4, |count| count.parse().unwrap());
    let scratch = Scratch::new();
    let writing = command("for n in $(seq 40); do echo $$ > file-$n; done");
    let steps = [
        say_paced("word ".repeat(200), 200),
        writing,
        escalated_command("true", "why"),
        say("Finished."),
    ];
    scratch.model.on("round", steps);
    let mut window = Window::open(&scratch, &[&scratch.repository("app")]).await;
    window.send("first").await;
    window.wait_for((ANSWER, "echo: first")).await;
    window.wait_until_gone(button("Stop")).await;
    let mut seed = 7_u64;
    for round in 0..kills {
        send_and_see(&window, &format!("round {round}.")).await;
        window
            .script(
                "setInterval(() => [...document.querySelectorAll('button')]
                   .find((button) => button.textContent.trim() === 'Approve')?.click(), 50)",
            )
            .await;
        // This pause is the test's input: it picks the moment.
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        tokio::time::sleep(Duration::from_millis((seed >> 33) % 2500)).await;
        window.kill().await;
        window.relaunch(&[]).await;
        window.wait_for(("[data-block=user]", &*format!("round {round}."))).await;
        for running in
            [button("Stop"), button("Approve"), "[data-mark=running]".into(), ".banner".into()]
        {
            assert_eq!(window.texts(running).await, Vec::<String>::new(), "in round {round}");
        }
        let all = exported(&window).await;
        assert!(
            all.contains("echo: first")
                && (0..=round).all(|n| all.contains(&format!("round {n}.")))
        );
    }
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

#[tokio::test]
async fn sigterm_and_sigkill_leave_no_process() {
    for name in ["SIGTERM", "SIGKILL"] {
        let scratch = Scratch::new();
        let window = with_a_command_running(&scratch).await;
        nothing_survives(&scratch, async { signal(window.pid(), name) }).await;
    }
}

#[tokio::test]
async fn the_next_launch_ends_what_an_old_codex_left_running() {
    let scratch = Scratch::with(Version::Legacy);
    let mut window = with_a_command_running(&scratch).await;
    let kill_and_relaunch = async {
        window.kill().await;
        window.relaunch(&[]).await;
    };
    nothing_survives(&scratch, kill_and_relaunch).await;
}

#[tokio::test]
async fn a_session_goes_on_when_nothing_can_be_written_and_is_saved_once_it_can() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("before").await;
    window.wait_for((ANSWER, "echo: before")).await;
    // A limit on the size of files fails every write as a full disk does, and needs no root.
    let limit = |size: &str| {
        let arguments = [format!("--pid={}", window.pid()), format!("--fsize={size}:")];
        assert!(std::process::Command::new("prlimit").args(arguments).status().unwrap().success());
    };
    limit("0");
    window.send("during").await;
    window.wait_for((ANSWER, "echo: during")).await;
    window.wait_for(("[role=alert]", "cannot save")).await;
    limit("unlimited");
    window.wait_until_gone(("[role=alert]", "cannot save")).await;
    window.kill().await;
    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "echo: before")).await;
    window.wait_for((ANSWER, "echo: during")).await;
}

#[tokio::test]
async fn a_newer_store_is_explained_in_the_window() {
    let scratch = Scratch::new();
    write(scratch.lectern_home().join("data/store/format.json"), r#"{"version": 99}"#);
    Window::open(&scratch, &[]).await.wait_for_text("newer Lectern").await;
    assert!(!scratch.lectern_home().join("data/store/db").exists());
}

#[tokio::test]
async fn a_folder_that_is_gone_leaves_its_history_readable() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let mut window = Window::open(&scratch, &[&folder]).await;
    window.send("hello").await;
    window.wait_for((ANSWER, "echo: hello")).await;
    window.quit().await;
    std::fs::remove_dir_all(&folder).unwrap();
    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "echo: hello")).await;
    window.send("anyone").await;
    window.wait_for_text("is gone").await;
}

#[tokio::test]
async fn data_and_logs_are_private_and_logs_hold_no_message() {
    let scratch = Scratch::new();
    scratch.model.on("zebra", [command("echo giraffe"), add_file("new.txt", "x"), say("okapi")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("zebra").await;
    window.wait_for((ANSWER, "okapi")).await;
    window.wait_until_gone(button("Stop")).await;
    let home = scratch.lectern_home();
    for (path, mode) in
        [("data", 0o700), ("logs", 0o700), ("data/socket", 0o600), ("data/store/db/db", 0o600)]
    {
        assert_eq!(
            home.join(path).metadata().unwrap().permissions().mode() & 0o777,
            mode,
            "{path}"
        );
    }
    let file = home.join("logs").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let log = std::fs::read_to_string(file).unwrap();
    assert!(
        log.contains("Codex")
            && ["zebra", "giraffe", "okapi"].iter().all(|word| !log.contains(word)),
        "{log}"
    );
}
