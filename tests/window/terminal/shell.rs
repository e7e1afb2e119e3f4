use std::fs::read_to_string;

use lectern_tests::*;

use super::{HAS_FOCUS, SCREEN, TAB, TERMINAL, enter, until_composer_has_focus};

const QUESTION: &str = "dialog[aria-label='Quit Lectern?']";

#[tokio::test]
async fn vim_gets_every_key_and_outlasts_a_switch_and_a_reload() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join("notes.txt"), "version 41\nlast line\n");
    let window = Window::open(&scratch, &[&folder]).await;
    window.type_into(COMPOSER, "a draft").await;
    let has_loaded = "return !!window.HTMLSpanElement.prototype.hasOwnProperty('setAttribute')";
    assert_eq!(window.script(has_loaded).await, false, "xterm.js waits for its first use");
    window.press("Control+`").await;
    // At once: what is typed while it opens is kept.
    enter(&window, "vim -u NONE -N -n notes.txt").await;
    window.wait_for((SCREEN, "version 41")).await;
    // Ctrl+A adds one. Ctrl+N, which completes a word, would otherwise make a session.
    window.press("Control+a").await;
    window.type_text("over").await;
    window.press("Control+n").await;
    window.press("Escape").await;
    window.type_text(":echo 'at line' line('.')").await;
    window.press("Enter").await;
    window.wait_for((SCREEN, "at line 2")).await;
    assert_eq!(window.texts("[aria-label='Open sessions'] [role=tab]").await.len(), 1);

    window.press("Control+z").await;
    window.wait_for((SCREEN, "Stopped")).await;
    enter(&window, "fg").await;
    window.wait_for((SCREEN, "version 42")).await;
    assert_eq!(window.texts(COMPOSER).await, ["a draft"]);

    window.click_button("New session").await;
    window.wait_until_gone(TERMINAL).await;
    window.click("[aria-label='Open sessions'] [role=tab]").await;
    window.wait_for((SCREEN, "version 42")).await;
    window.reload().await;
    window.wait_for((SCREEN, "version 42")).await;
    window.close();
    window.wait_for((QUESTION, "vim -u NONE -N -n notes.txt")).await;
    window.click_button("Cancel").await;
    window.click_button("Close terminal").await;
    window.wait_for(("dialog[aria-label='Close terminal?']", "vim -u NONE")).await;
    window.click_button("Cancel").await;

    window.click(".xterm-screen").await;
    window.press("ArrowDown").await;
    enter(&window, "dd:wq").await;
    let saved = || read_to_string(folder.join("notes.txt")).unwrap_or_default();
    window.wait("vim to save", async || saved() == "version 42\nversion\n").await;
    window.wait("vim to end", async || scratch.processes("vim -u NONE").is_empty()).await;
    window.press("Control+`").await;
    window.wait_until_gone(TERMINAL).await;
    until_composer_has_focus(&window).await;
    // A shell at its prompt is no reason to ask.
    window.close();
    window.exited().await;
    eventually("the shell to end", async || scratch.processes("bash -l").is_empty()).await;
}

#[tokio::test]
async fn a_query_is_answered_once_and_a_flood_can_be_interrupted() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    // Asks where the cursor is, and then notes all else that it is sent, up to a full stop.
    let ask = r#"stty -echo -icanon; printf '\e[6n'; read -d R place; echo "answered ${place:1:1}"
        read -d . rest; stty sane; printf %s "$rest" > sent"#;
    write(folder.join("ask"), ask);
    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for(COMPOSER).await;
    until_composer_has_focus(&window).await;
    window.press("Control+`").await;
    enter(&window, "bash ask").await;
    window.wait_for((SCREEN, "answered [")).await;
    window.reload().await;
    window.wait_for((SCREEN, "answered [")).await;
    window.click(".xterm-screen").await;
    window.type_text("typed.").await;
    let sent = async || read_to_string(folder.join("sent")).ok().filter(|it| !it.is_empty());
    assert_eq!(window.wait("what it was sent", sent).await, "typed");

    enter(&window, "yes flooding-$((6 * 7))").await;
    window.wait_for((SCREEN, "flooding-42")).await;
    window.press("Control+c").await;
    window.wait("its end", async || scratch.processes("flooding-42").is_empty()).await;
    enter(&window, "echo calm-$((6 * 7))").await;
    window.wait_for((SCREEN, "calm-42")).await;

    window.click_button("New terminal").await;
    window.wait_for((TAB, "bash 2")).await;
    enter(&window, "exit").await;
    window.wait_for_count(TAB, 1).await;
    window.wait_for((SCREEN, "calm-42")).await;
    window.wait_until(HAS_FOCUS).await;
    enter(&window, "exit").await;
    window.wait_until_gone(TERMINAL).await;
    until_composer_has_focus(&window).await;
}

#[tokio::test]
async fn paths_are_links_from_the_shells_folder_and_a_selection_goes_to_the_composer() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join("main.rs"), "top 1\ntop 2\n");
    write(folder.join("sub/main.rs"), "inner 1\ninner 2\n");
    let report = r"clear; printf '\e[38;2;200;0;0merror\e[0m: 日本 at main.rs:2, not gone.rs:1\n'";
    write(folder.join("sub/report"), format!("{report}; echo http://localhost:$LECTERN_PORT/"));
    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for(COMPOSER).await;
    until_composer_has_focus(&window).await;
    window.press("Control+`").await;
    enter(&window, "cd sub && bash report").await;
    let link = ("[aria-label=Terminal] [data-file-link]", "main.rs:2");
    window.hover(link).await;
    window.wait_for(("[data-link-tooltip]", "sub/main.rs")).await;
    window.wait_for("[aria-label=Terminal] a[data-url='http://localhost:20000/']").await;
    window.wait_until_gone(("[data-file-link]", "gone.rs")).await;
    window.click(link).await;
    window.wait_for(("[aria-label='File preview'] [aria-current]", "inner 2")).await;
    window.wait_until(HAS_FOCUS).await;
    // The content security policy has not cost it its font, or a cell its own colour.
    let styled = format!(
        "[...document.querySelectorAll('{SCREEN} span')].some((it) => it.textContent === 'error'
            && /^rgb.2\\d\\d, /.test(getComputedStyle(it).color) && it.style.color
            && getComputedStyle(it).fontFamily.includes('JetBrains'))"
    );
    window.wait_until(&styled).await;

    window.context_click(".xterm-screen").await;
    window.click_button("Select all").await;
    window.wait_for(button("Send selection to the composer")).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Send selection to the composer").await;
    window.wait_for((COMPOSER, "```\nerror: 日本 at main.rs:2, not gone.rs:1\n")).await;
    until_composer_has_focus(&window).await;

    window.press("Control+`").await;
    window.wait_until(HAS_FOCUS).await;
    window.press("Control+Shift+c").await;
    window.type_into(COMPOSER, "").await;
    let pasted = async || {
        for chord in ["Control+a", "Control+v"] {
            window.press(chord).await;
        }
        window.texts(COMPOSER).await[0].starts_with("error: 日本")
    };
    window.wait("the copy", pasted).await;
    window.press("Control+a").await;
    window.type_text("echo pasted-$((6 * 7))").await;
    for chord in ["Control+a", "Control+c", "Control+`"] {
        window.press(chord).await;
    }
    window.wait_until(HAS_FOCUS).await;
    window.press("Control+Shift+v").await;
    window.wait_for((SCREEN, "echo pasted-")).await;
    window.press("Enter").await;
    window.wait_for((SCREEN, "pasted-42")).await;

    window.press("Control+`").await;
    window.press("Control+k").await;
    window.type_into("dialog input", "screen reader").await;
    window.click(("[role=option]", "Turn on")).await;
    window.press("Control+`").await;
    window.wait_for(("[aria-label=Terminal] [role=listitem]", "pasted-42")).await;
}
