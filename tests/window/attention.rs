//! Sessions that call for the user, work that runs on, and the question before quitting.

use lectern_model::{BlockId, BlockRef, SessionId};
use lectern_store::{Batch, Key, Store};
use lectern_tests::*;
use serde_json::json;

const CALL: &str = "[aria-label='Needs you'] li";
const RUNNING: &str = "[aria-label='Still running'] li";
const QUESTION: &str = "dialog[aria-label='Quit Lectern?']";
const ACTIVE_TAB: &str = "[aria-label='Open sessions'] [aria-selected=true]";

/// Sends a message, and leaves its session for a new one.
async fn send_and_leave(window: &Window<'_>, scratch: &Scratch, message: &str) {
    window.send(message).await;
    scratch.model.request(message).await;
    window.wait_for((ACTIVE_TAB, message)).await;
    window.press("Control+n").await;
    window.wait_for((ACTIVE_TAB, "Untitled")).await;
}

async fn wait_for_process(scratch: &Scratch, command: &str, running: bool) {
    eventually(command, async || scratch.processes(command).is_empty() != running).await;
}

/// The desktop has no D-Bus, so this also shows that notifications do no harm there.
#[tokio::test]
async fn the_list_the_title_and_the_key_follow_the_sessions() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("finishes", [hold(&gate), say("All done.")]);
    scratch.model.on("fails", [http_error(400, "No such model.")]);
    scratch.model.on("asks", [escalated_command("true", "To see.")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    for message in ["finishes", "fails", "asks"] {
        send_and_leave(&window, &scratch, message).await;
    }
    gate.open();
    window.wait_for_title("(3) app - Lectern").await;
    window.click_button("3 need you").await;
    let calls = window.wait_for_count(CALL, 3).await;
    let titles = Vec::from_iter(calls.iter().filter_map(|call| call.split_whitespace().next()));
    assert_eq!(titles, ["asks", "fails", "finishes"]);
    window.press("Escape").await;
    window.wait_until_gone("dialog").await;
    for title in titles {
        window.press("Control+Shift+j").await;
        window.wait_for((ACTIVE_TAB, title)).await;
    }
    window.wait_for_title("(2) app - Lectern").await;
    window.press("Control+Shift+a").await;
    window.click_button("Dismiss fails").await;
    window.wait_for_count(CALL, 1).await;
    window.click((CALL, "asks")).await;
    window.click_button("Approve").await;
    window.wait_for_title("app - Lectern").await;
}

#[tokio::test]
async fn only_a_session_out_of_sight_notifies_and_only_when_that_is_on() {
    let (scratch, gates) = (Scratch::new(), [Gate::new(), Gate::new()]);
    let bus = Bus::start(&scratch).await;
    scratch.model.on("muted", [hold(&gates[0]), say("Done.")]);
    scratch.model.on("asks", [hold(&gates[1]), escalated_command("true", "To see.")]);
    scratch.set("notifications", false);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    send_and_leave(&window, &scratch, "muted").await;
    gates[0].open();
    window.wait_for_title("(1) app - Lectern").await;
    send_and_leave(&window, &scratch, "asks").await;
    scratch.set("notifications", true);
    window.send("watched").await;
    window.wait_for_text("echo: watched").await;
    window.wait_until_gone(button("Stop")).await;
    gates[1].open();
    bus.until_notified(&["app: asks | Codex is waiting for you."]).await;
}

#[tokio::test]
async fn commands_that_outlive_their_turn_are_stopped_one_by_one() {
    let scratch = Scratch::new();
    scratch.model.on("serve", [background_command("sleep 701"), background_command("sleep 702")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("serve").await;
    window.wait_for(button("2 running")).await;
    window.reload().await;
    window.click_button("2 running").await;
    window.click_button("Stop sleep 701").await;
    assert!(window.wait_for_count(RUNNING, 1).await[0].contains("sleep 702"));
    wait_for_process(&scratch, "sleep 701", false).await;
    wait_for_process(&scratch, "sleep 702", true).await;
    window.wait_for(("[data-block=command][data-state=interrupted]", "sleep 701")).await;

    window.close();
    window.wait_for((QUESTION, "sleep 702")).await;
    // The app can be gone before the driver answers.
    drop(
        window
            .client()
            .execute("document.querySelector('dialog .primary').click()", Vec::new())
            .await,
    );
    window.exited().await;
    wait_for_process(&scratch, "sleep 702", false).await;
}

#[tokio::test]
async fn a_sub_agent_and_its_commands_are_stopped() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("delegate", [together([spawn_agent("keep going"), spawn_agent("leave one")])]);
    scratch.model.on("keep going", [background_command("sleep 703"), hold(&gate)]);
    scratch.model.on("leave one", [background_command("sleep 704")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("delegate").await;
    wait_for_process(&scratch, "sleep 703", true).await;
    window.press("Control+Shift+a").await;
    window.click_button("Stop sleep 704").await;
    wait_for_process(&scratch, "sleep 704", false).await;
    wait_for_process(&scratch, "sleep 703", true).await;
    window.click_button("Stop keep going").await;
    window.wait_until_gone(RUNNING).await;
    wait_for_process(&scratch, "sleep 703", false).await;
}

#[tokio::test]
async fn quitting_asks_only_while_something_runs_and_a_signal_never_asks() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_gated("Half of it", &gate, "")]);
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for(COMPOSER).await;
    window.close();
    window.exited().await;

    window.relaunch(&[]).await;
    window.send("talk").await;
    window.wait_for_text("Half of it").await;
    window.close();
    window.wait_for((QUESTION, "talk")).await;
    window.press("Escape").await;
    window.wait_until_gone(QUESTION).await;
    window.wait_for(button("Stop")).await;
    window.press("Control+q").await;
    window.click_button("Cancel").await;
    window.wait_until_gone(QUESTION).await;
    signal(window.pid(), "SIGTERM");
    window.exited().await;
}

#[tokio::test]
async fn a_half_filled_form_survives_a_switch_of_session() {
    const OWN: &str = "input[aria-label='Your own answer']";
    let scratch = Scratch::new();
    scratch.model.on("choose", [ask("Which colour?", &[("Red", "Warm"), ("Blue", "Cold")])]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("choose").await;
    window.click(("label", "Blue")).await;
    window.type_into(OWN, "mauve").await;
    window.press("Control+n").await;
    window.wait_until_gone(OWN).await;
    window.press("Control+Shift+j").await;
    assert_eq!(window.wait_for(OWN).await, "mauve");
    window.click_button("Submit").await;
    window.wait_until_gone(OWN).await;
    window.wait_for(("[data-block=approval]", "mauve")).await;
}

#[tokio::test]
async fn an_error_loses_its_retry_when_the_next_turn_begins() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("fails", [http_error(400, "No such model.")]);
    scratch.model.on("go on", [hold(&gate)]);
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("fails").await;
    window.wait_for(button("Retry")).await;
    window.quit().await;
    window.relaunch(&[]).await;
    window.wait_for(button("Retry")).await;
    window.send("go on").await;
    window.wait_until_gone(button("Retry")).await;
    window.wait_for("[data-block=error]").await;
}

#[tokio::test]
async fn an_unknown_block_is_a_quiet_line_and_quitting_names_what_is_not_saved() {
    let scratch = Scratch::new();
    scratch.store_sessions(&[1]);
    let folder = scratch.lectern_home().join("data/store");
    let (store, mut batch) = (Store::open(&folder).unwrap(), Batch::default());
    let block = json!({"id": 2, "parent": null, "state": "done", "content": {"kind": "hologram"}});
    let at = BlockRef { session: SessionId(1), parent: None, id: BlockId(2) };
    batch.put(Key::Block(at), &json!({"block": block, "text": "", "extras": {}})).unwrap();
    store.commit(batch).unwrap();
    drop(store);
    write(folder.join("sessions/1"), "in the way");

    let window = Window::open(&scratch, &[]).await;
    window.wait_for(("[data-block=notice]", "A block from a newer Lectern")).await;
    window.type_into(COMPOSER, "unsent").await;
    window.wait_for((".banner", "“Session 1” is not saved")).await;
    window.close();
    window.wait_for((QUESTION, "Quitting loses what is not saved")).await;
    window.wait_for((QUESTION, "“Session 1”")).await;
}
