//! The palette over actions, sessions and files.

use lectern_tests::*;

const FIELD: &str = "dialog [role=combobox]";
const CHOSEN: &str = "dialog [role=option][aria-selected=true]";

async fn look_up(window: &Window<'_>, shortcut: &str, text: &str) {
    window.press(shortcut).await;
    window.wait_for(FIELD).await;
    window.type_text(text).await;
}

#[tokio::test]
async fn the_palette_runs_actions_and_opens_sessions_and_files() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join("src/basket.rs"), "fn one() {}\nfn in_the_basket() {}\n");
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("Café plans").await;
    window.wait_for_text("echo: Café plans").await;

    look_up(&window, "Control+k", "new ses").await;
    assert!(window.wait_for((CHOSEN, "New session")).await.contains("Ctrl+N"));
    window.press("Enter").await;
    window.wait_until_gone("[data-block=user]").await;

    look_up(&window, "Control+k", "plans cafe").await;
    window.press("Enter").await;
    window.wait_for_text("echo: Café plans").await;

    look_up(&window, "Control+k", "qqq").await;
    window.wait_for_text("Nothing matches.").await;
    window.press("Escape").await;
    window.wait_until_gone(FIELD).await;
    window.wait_until("document.activeElement.matches('textarea')").await;

    // Enter does not wait for the files to be listed.
    look_up(&window, "Control+p", "bskt.rs:2").await;
    assert_eq!(window.texts(FIELD).await, ["@bskt.rs:2"]);
    window.press("Enter").await;
    window.wait_for_text("in_the_basket").await;
    assert_eq!(window.texts(COMPOSER).await, [""]);
}
