//! Workspaces, the tree and the tabs.

use lectern_tests::*;

pub const TAB: &str = "[role=tablist][aria-label='Open sessions'] [role=tab]";
pub const ROW: &str = "[role=tree][aria-label=Sessions] [role=treeitem]";

#[tokio::test]
async fn two_sessions_run_at_once_in_two_workspaces() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("slow one", [say_gated("Begun", &gate, " and ended.")]);
    scratch.model.on("where", [command("pwd")]);
    let window = Window::open(&scratch, &[&scratch.workspace("one")]).await;
    window.send("slow one").await;
    window.wait_for_text("Begun").await;

    let two = scratch.workspace("two");
    assert!(window.cli(&[two.to_str().unwrap()]).await.status.success());
    window.wait_for_count(TAB, 2).await;
    window.wait_until_gone("[data-block=user]").await;
    window.send("where").await;
    window.click("[data-state=done] [aria-label='Show the output']").await;
    window.wait_for(("[data-block=command]", two.to_str().unwrap())).await;
    window.wait_until_gone(button("Stop")).await;
    window.wait_for(format!("{TAB} [data-mark=running]").as_str()).await;
    gate.open();
    window.wait_for(format!("{ROW} [data-mark=unread]").as_str()).await;
    window.click((TAB, "slow one")).await;
    window.wait_for_text("Begun and ended.").await;
    window.wait_until_gone("[data-mark=unread]").await;
}

#[tokio::test]
async fn a_tab_keeps_its_width_when_its_turn_ends() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("a title of some length", [say_gated("Begun", &gate, "")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("a title of some length").await;
    window.wait_for_text("Begun").await;
    let width = format!("return document.querySelector(`{TAB}`).offsetWidth");
    let running = window.script(&width).await;
    gate.open();
    window.wait_until_gone("[data-mark]").await;
    assert_eq!(window.script(&width).await, running);
}

#[tokio::test]
async fn a_session_is_renamed_hidden_closed_and_brought_back() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("first words").await;
    window.wait_for_text("echo: first words").await;
    window.click_button("New session").await;
    window.wait_for_count(TAB, 2).await;

    window.context_click((TAB, "first words")).await;
    window.click_button("Rename").await;
    window.wait_for("input[aria-label='Session title']").await;
    window.type_text("renamed").await;
    window.press("Enter").await;
    window.wait_for((ROW, "renamed")).await;

    window.context_click((TAB, "renamed")).await;
    window.click_button("Hide tab").await;
    window.wait_for_count(TAB, 1).await;
    window.click((ROW, "renamed")).await;
    window.wait_for_text("echo: first words").await;

    window.context_click((ROW, "renamed")).await;
    window.click_button("Close session").await;
    window.wait_until_gone((ROW, "renamed")).await;
    window.wait_for_count(TAB, 1).await;
    window.quit().await;
    window.relaunch(&[]).await;
    window.wait_for_count(TAB, 1).await;
    window.click((ROW, "Closed")).await;
    window.click((ROW, "renamed")).await;
    window.wait_for_text("echo: first words").await;
}

#[tokio::test]
async fn without_codex_the_cause_shows_and_sessions_stay_readable() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    window.wait_for_text("echo: hello").await;
    window.quit().await;
    scratch.set("backend_command", "no-such-codex");
    window.relaunch(&[]).await;
    window.send("anyone").await;
    // The listing of threads fails too, so the banner can come before the message is tried.
    window.wait_for(("[data-block=user]", "Not sent.")).await;
    window.wait_for(("[aria-label='Codex needs attention']", "no-such-codex")).await;
    window.wait_for_text("echo: hello").await;
    scratch.set("backend_command", scratch.version.command());
    window.click(("[data-block=user] button", "Retry")).await;
    // So quick a quit can leave the start of the first message as a draft, ahead of this one.
    window.wait_for(("[data-block=assistant]", "anyone")).await;
}

#[tokio::test]
async fn removing_a_workspace_asks_before_it_stops_a_turn() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_gated("Talking", &gate, ".")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("talk").await;
    window.wait_for_text("Talking").await;
    window.context_click((ROW, "app")).await;
    window.click_button("Remove workspace").await;
    window.click_button("Stop and remove").await;
    window.wait_for_text("Welcome to Lectern").await;
}
