//! Esc, moving through a transcript, rebinding, and quoting a passage.

use lectern_tests::*;

use crate::sessions::TAB;

const PANE: &str = "[aria-label='Side pane'] [role=tabpanel]";
const LOG: &str = "document.querySelector('[role=log]')";

async fn until_at_the_top(window: &Window<'_>, message: &str) {
    let top = |element: &str| format!("{element}?.getBoundingClientRect().top");
    let block = format!(
        "[...document.querySelectorAll('[data-block=user]')].find((it) => it.innerText.includes('{message}'))"
    );
    window.wait_until(&format!("Math.abs({} - {}) < 48", top(&block), top(LOG))).await;
}

#[tokio::test]
async fn esc_closes_the_topmost_thing_and_stops_a_turn_last() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_in_steps("Begun", [(&gate, " and going"), (&Gate::new(), ".")])]);
    let window = Window::open(&scratch, &[&scratch.repository("app")]).await;
    window.send("talk").await;
    window.wait_for_text("Begun").await;
    window.press("Control+f").await;
    window.wait_for("[role=search]").await;
    window.press("Control+p").await;
    window.type_into("dialog input", "README").await;
    window.click(("[role=option]", "README.md")).await;
    window.wait_for(PANE).await;
    window.click(COMPOSER).await;

    window.press("Escape").await;
    window.wait_until_gone(PANE).await;
    window.wait_for("[role=search]").await;
    window.press("Escape").await;
    window.wait_until_gone("[role=search]").await;
    gate.open();
    window.wait_for_text("Begun and going").await;
    window.press("Escape").await;
    window.wait_until_gone(button("Stop")).await;
}

#[tokio::test]
async fn keys_move_through_the_transcript_from_the_composer_and_a_passage_is_quoted() {
    let scratch = Scratch::new();
    let lines = "A line.\n\n".repeat(60);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    for message in ["first", "second", "third"] {
        let answer = format!("On {message}.\n\n{lines}Use **bold** here.\n\n```\nlet a = 1;\n```");
        scratch.model.on(message, [say(answer)]);
        window.send(message).await;
        window.wait_for(("[data-block=assistant]", &*format!("On {message}."))).await;
        window.wait_until_gone(button("Stop")).await;
    }
    let below = format!("({LOG}.scrollHeight - {LOG}.clientHeight - {LOG}.scrollTop)");
    window.wait_until(&format!("{below} < 2")).await;
    window.press("PageUp").await;
    window.wait_until(&format!("{below} > {LOG}.clientHeight / 2")).await;
    window.press("PageDown").await;
    window.wait_until(&format!("{below} < 2")).await;
    for (key, message) in
        [("Up", "third"), ("Up", "second"), ("Up", "first"), ("Down", "second"), ("Down", "third")]
    {
        window.press(&format!("Alt+Arrow{key}")).await;
        until_at_the_top(&window, message).await;
    }
    window.press("Alt+ArrowDown").await;
    window.wait_until(&format!("{below} < 2")).await;
    window.wait_until(&format!("document.activeElement.matches('{COMPOSER}')")).await;

    let select = async |last: &str| {
        let element = format!("[...{LOG}.querySelectorAll('{last}')].at(-1)");
        window.script(&format!("{LOG}.focus(); getSelection().selectAllChildren({element})")).await;
        window.wait_for(button("Quote")).await;
    };
    window.type_text("Two things.").await;
    select("p:has(strong)").await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Quote").await;
    window.wait_for((COMPOSER, "Two things.\n\n> Use **bold** here.\n\n")).await;
    window.type_text("Why?").await;
    select("[data-block=assistant] pre code").await;
    window.press("Control+k").await;
    window.type_into("dialog input", "quote the").await;
    window.click(("[role=option]", "Quote the selection")).await;
    window.wait_for((COMPOSER, "here.\n\nWhy?\n\n```\nlet a = 1;\n```\n\n")).await;
    window.wait_until_gone(button("Quote")).await;
}

#[tokio::test]
async fn shortcuts_and_enter_are_rebound_and_a_clash_is_reported() {
    let scratch = Scratch::new();
    let file = || std::fs::read_to_string(scratch.lectern_home().join("settings.toml")).unwrap();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.click_button("Open settings").await;
    window.click("input[value=newLine]").await;
    window.wait("the file", async || file().contains("\"composer.newLine\" = \"Enter\"")).await;
    window.click_button("Change shortcuts…").await;
    window.wait_for(button("New line: Enter")).await;
    window.click_button("New session: Ctrl+N").await;
    window.press("Control+c").await;
    window.wait_for(("dialog [role=alert]", "Ctrl+C is needed for typing")).await;
    window.press("Control+b").await;
    window.wait_for(("dialog [role=alert]", "Ctrl+B is the key of “Toggle sidebar”")).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Reassign").await;
    window.wait_for(button("Toggle sidebar: None")).await;
    window.click_button("Close").await;

    window.type_into(COMPOSER, "one").await;
    window.press("Enter").await;
    window.type_text("two").await;
    window.press("Control+Enter").await;
    assert_eq!(scratch.model.request("two").await.prompt(), "one\ntwo");
    window.press("Control+b").await;
    window.wait_for_count(TAB, 2).await;
    window.wait_for("button[title='New session (Ctrl+B)']").await;

    // By hand, in place of all the above.
    scratch.set("keys.session.hide", "ctrl+n");
    window.wait_for((".toast", "Ctrl+N is the key of both “Hide tab” and “New session”")).await;
    window.press("Control+n").await;
    window.wait_for_count(TAB, 1).await;

    // The user's own key also wins over one of the composer's.
    scratch.set("keys.session.new", "alt+enter");
    window.wait_for("button[title='New session (Alt+Enter)']").await;
    window.type_into(COMPOSER, "half a thought").await;
    window.press("Alt+Enter").await;
    window.wait_for_count(TAB, 2).await;
}
