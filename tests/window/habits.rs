//! The commands of Codex's terminal UI, and what goes with them: goals, side questions and limits.

use std::time::{SystemTime, UNIX_EPOCH};

use lectern_tests::*;
use serde_json::json;

const ROW: &str = "[aria-label=Sessions] [role=treeitem]";
const GOAL_BAR: &str = "[aria-label=Goal]";
const ASIDE: &str = "[aria-label='Side question']";
/// In the message with which Codex begins a goal's turn.
const GOAL: &str = r#"source="goal""#;

async fn turn(window: &Window<'_>, text: &str) {
    window.send(text).await;
    window.wait_for(("[data-block=assistant][data-state=done]", &*format!("echo: {text}"))).await;
    window.wait_until_gone(button("Stop")).await;
}

#[tokio::test]
async fn commands_typed_from_habit_work_and_unknown_ones_pass_through() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("/model gpt-5.5").await;
    window.wait_for(button("Model: gpt-5.5")).await;
    turn(&window, "/usr is full").await;
    assert_eq!(scratch.model.request("/usr is full").await.model(), "gpt-5.5");

    for (command, opens) in [
        ("/model ", "input[aria-label='Model to use']:focus"),
        ("/permissions ", "input[aria-label='Access to use']:focus"),
        ("/resume ", "dialog [role=option]"),
        ("/status ", "dialog dd"),
    ] {
        window.send(command).await;
        window.wait_for(opens).await;
        if command == "/status " {
            window.wait_for(("dialog dd", "gpt-5.5")).await;
        }
        window.press("Escape").await;
        window.wait_until_gone(opens).await;
    }
    window.send("/fork ").await;
    window.wait_for((ROW, "(fork)")).await;
    assert_eq!(scratch.model.requests().len(), 1);
}

#[tokio::test]
async fn a_goal_is_set_with_a_budget_and_pausing_lets_its_turn_end() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on(GOAL, [command("touch made"), hold(&gate), say("One step.")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("/goal ").await;
    window.type_into("textarea[name=objective]", "Ship the basket").await;
    window.type_into("input[name=budget]", "900000").await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Set goal").await;
    gate.reached().await;
    assert!(scratch.model.request(GOAL).await.body.to_string().contains("Ship the basket"));
    window.wait_for((GOAL_BAR, "of 900K tokens")).await;

    window.click_button("Pause goal").await;
    window.wait_for((GOAL_BAR, "Goal paused")).await;
    gate.open();
    window.wait_for(("[data-block=assistant]", "One step.")).await;
    window.wait_for(button("Undo turn")).await;
    window.wait_for(button("Resume goal")).await;
    window.send("/goal clear").await;
    window.wait_until_gone(GOAL_BAR).await;
}

#[tokio::test]
async fn a_side_question_knows_the_session_and_leaves_its_running_turn_alone() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let folder = scratch.repository("app");
    scratch.model.on("long job", [say_gated("Working", &gate, " and done.")]);
    scratch.model.on("which file", [command("touch stray"), say("It is **README.md:1**.")]);
    let window = Window::open(&scratch, &[&folder]).await;
    turn(&window, "remember the basket").await;
    window.send("long job").await;
    gate.reached().await;
    window.send("/side which file was it?").await;
    window.wait_for((&*format!("{ASIDE} [data-file-link]"), "README.md:1")).await;
    let asked = scratch.model.request("which file").await.messages("user").concat();
    assert!(asked.contains("remember the basket"), "{asked}");
    assert!(!folder.join("stray").exists());
    assert_eq!(window.accessibility_faults().await, [""; 0]);

    gate.open();
    window.wait_for(("[data-block=assistant][data-state=done]", "Working and done.")).await;
    window.click_button("Close the side question").await;
    window.wait_until_gone(ASIDE).await;
    turn(&window, "go on").await;
    assert!(!scratch.model.request("go on").await.body.to_string().contains("file was it"));
    let listed = scratch.call_codex(&folder, "thread/list", json!({})).await;
    assert_eq!(listed["data"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_session_waits_for_its_usage_limit_across_a_restart_and_then_goes_on() {
    let scratch = Scratch::new();
    let spent = |resets_in: u64| {
        let at = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() + resets_in;
        [
            headers(&[
                ("x-codex-primary-used-percent", "100"),
                ("x-codex-primary-reset-at", &at.to_string()),
            ]),
            http_error(429, json!({"error": {"type": "usage_limit_reached", "resets_at": at}})),
        ]
    };
    const WAITING: &str = "[aria-label='Waiting for the usage limit']";
    let folder = scratch.workspace("app");
    scratch.model.on("build it", spent(86_400));
    let mut window = Window::open(&scratch, &[&folder]).await;
    window.send("build it").await;
    window.click_button("Go on when it resets").await;
    window.wait_for(WAITING).await;
    window.quit().await;
    window.relaunch(&[&folder]).await;
    window.wait_for(WAITING).await;
    window.click_button("Stop waiting").await;
    window.wait_until_gone(WAITING).await;

    scratch.model.on("try again", spent(3));
    window.send("try again").await;
    window.wait_for_count("[data-block=error]", 2).await;
    window.wait_until_gone(button("Stop")).await;
    scratch.model.on("try again", [say("Built at last.")]);
    window.click_button("Go on when it resets").await;
    window.wait_for(("[data-block=assistant]", "Built at last.")).await;
    window.wait_until_gone(button("Stop")).await;
    window.wait_until_gone(WAITING).await;
}

#[tokio::test]
async fn archiving_and_deleting_reach_codexs_thread_only_if_ticked() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let listed = async |archived: bool| {
        let threads = scratch.call_codex(&folder, "thread/list", json!({"archived": archived}));
        threads.await["data"].as_array().unwrap().len()
    };
    let window = Window::open(&scratch, &[&folder]).await;
    let act = async |item: &str, ticks: bool, confirm: &str| {
        window.context_click("[role=tab][aria-selected=true]").await;
        window.click_button(item).await;
        if ticks {
            window.click("input[name=thread]").await;
        }
        window.click_button(confirm).await;
        window.wait_until_gone("dialog, [role=tab][aria-selected=true]").await;
    };
    let reopen = async || {
        window.press("Control+Shift+t").await;
        window.wait_for(("[data-block=user]", "first")).await;
    };
    turn(&window, "first").await;
    act("Archive session…", false, "Archive").await;
    assert_eq!((listed(false).await, listed(true).await), (1, 0));
    reopen().await;
    act("Archive session…", true, "Archive").await;
    assert_eq!((listed(false).await, listed(true).await), (0, 1));

    reopen().await;
    turn(&window, "second").await;
    assert!(scratch.model.request("second").await.messages("user").concat().contains("first"));
    assert_eq!((listed(false).await, listed(true).await), (1, 0));
    act("Delete from Lectern", true, "Delete").await;
    assert_eq!((listed(false).await, listed(true).await), (0, 0));
}
