//! The window itself: what it remembers, and the death of its webview.

use lectern_tests::*;

const TITLE: &str = "app - Lectern";

/// Waits for the sidebar, which is 240 pixels wide before any zoom, to end here.
async fn wait_for_sidebar(window: &Undriven, width: usize) {
    eventually("the sidebar's width", async || {
        let row = window.pixels(400);
        let edge = row.iter().position(|colour| *colour != row[0]);
        if edge == Some(width) { Ok(()) } else { Err(format!("{edge:?}")) }
    })
    .await;
}

#[tokio::test]
async fn size_and_zoom_are_remembered_in_lecterns_own_folder() {
    let scratch = Scratch::new();
    let window = Undriven::open(&scratch, &[&scratch.workspace("app")]).await;
    wait_for_sidebar(&window, 240).await;
    window.xdotool("windowsize", &["1100", "700"]);
    window.press(&["ctrl+plus", "ctrl+equal", "ctrl+equal"]);
    wait_for_sidebar(&window, 360).await;
    window.press(&["ctrl+minus"]);
    wait_for_sidebar(&window, 300).await;
    window.quit().await;

    let window = Undriven::open(&scratch, &[]).await;
    wait_for_sidebar(&window, 300).await;
    let geometry = window.xdotool("getwindowgeometry", &[]);
    assert!(geometry.ends_with("1100x700"), "{geometry}");
    window.press(&["ctrl+0"]);
    wait_for_sidebar(&window, 240).await;
    assert!(scratch.lectern_home().join("data/window/.window-state.json").is_file());
    for usual in [".cache", ".config", ".local/share"] {
        assert!(!scratch.root().join("home").join(usual).join("app.lectern.desktop").exists());
    }
}

#[tokio::test]
async fn a_killed_webview_comes_back_to_its_running_turn() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("zq", [hold(&gate), escalated_command("touch approved", "To show it.")]);
    let folder = scratch.workspace("app");
    let window = Undriven::open(&scratch, &[&folder]).await;
    window.wait_for_title(TITLE).await;
    window.press(&["z", "q", "Return"]);
    scratch.model.request("zq").await;

    let webviews = scratch.processes("WebKitWebProcess");
    assert!(!webviews.is_empty());
    webviews.iter().for_each(|process| kill(process.pid));
    gate.open();
    // Only a living page sets the title, and only this session's card can be approved.
    window.wait_for_title(&format!("(1) {TITLE}")).await;
    eventually("the approved command", async || {
        window.press(&["ctrl+j", "Return"]);
        folder.join("approved").exists()
    })
    .await;
}

#[tokio::test]
async fn closing_twice_quits_while_the_page_hangs() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("zq", [hold(&gate)]);
    let window = Undriven::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for_title(TITLE).await;
    window.press(&["z", "q", "Return"]);
    scratch.model.request("zq").await;
    scratch.freeze("WebKitWebProcess").await;
    window.quit().await;
}
