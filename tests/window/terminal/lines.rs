use lectern_tests::*;

use super::{SCREEN, TAB, TERMINAL, enter, until_composer_has_focus};

const MODE: (&str, &str) = (".composer [role=status]", "Shell command");

#[tokio::test]
async fn a_suggested_action_is_accepted_run_by_its_key_and_sent_to_the_agent() {
    let scratch = Scratch::new();
    scratch.set("theme", "dark");
    let folder = scratch.workspace("app");
    write(folder.join("src/total.js"), "one\ntwo\n");
    write(
        folder.join("check"),
        "printf '\\033[31mFAIL\\033[0m src/total.js:2 is off by one\\n'; exit 1",
    );
    let suggested = "setup = 'npm ci'\n[actions]\ntest = 'true && sh check'\nlint = 'touch linted'";
    write(folder.join(".lectern/actions.toml"), suggested);
    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for(COMPOSER).await;
    until_composer_has_focus(&window).await;
    window.press("Control+`").await;
    window.click(("button", "2 suggested")).await;
    window.wait_for(("[aria-label='Suggested by the repository']", "true && sh check")).await;
    window.click_button("Accept test").await;
    window.click_button("Add an action").await;
    window.wait_until("document.activeElement.name === 'name'").await;
    window.type_text("dev").await;
    window.click_button("Save").await;
    window.wait_for(("dialog [role=alert]", "The action dev has no command")).await;
    window
        .type_into("input[name=line] ~ input[name=line]", "echo on $LECTERN_PORT && sleep 977")
        .await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.press("Enter").await;
    window.wait_until_gone("dialog").await;

    window.click_button("Run dev").await;
    window.wait_for((SCREEN, "on 20000")).await;
    window.click_button("Hide terminal").await;
    window.wait_for("[aria-label='Hidden terminals'] [aria-label=Running]").await;
    window.press("Control+Alt+1").await;
    window.wait_for((TERMINAL, "exit 1")).await;
    window.wait_for(("[aria-label=Terminal] [data-file-link]", "src/total.js:2")).await;
    until_composer_has_focus(&window).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Send the failure to Codex").await;
    scratch.model.request("FAIL src/total.js:2 is off by one").await;
    window.wait_for("[aria-label='Hidden terminals'] [aria-label=Failed]").await;
    window.wait_for("[data-block=assistant]").await;

    window.click(("[aria-label='Hidden terminals'] button", "dev")).await;
    window.resize(720, 500).await;
    window.click_button("Stop dev").await;
    window.wait_for(format!("{TAB} [aria-label=Stopped]").as_str()).await;
    assert!(scratch.processes("sleep 977").is_empty() && !folder.join("linted").exists());
}

#[tokio::test]
async fn only_a_bang_that_is_typed_first_runs_a_command() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let window = Window::open(&scratch, &[&folder]).await;
    window.type_into(COMPOSER, "!echo $((6 * 7)); sleep 978").await;
    window.wait_for(MODE).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.press("Enter").await;
    window.wait_for(("[data-block=command] .chunk", "42")).await;
    window.wait_until_gone(MODE).await;
    window.type_text("!git status").await;
    window.wait_for(MODE).await;
    window.click(("[data-block=command] button", "Stop")).await;
    window.wait_for(("[data-block=command]", "Interrupted")).await;
    assert!(scratch.model.requests().is_empty());

    // Pasted over a typed one, and pasted into an empty composer.
    window.type_into(COMPOSER, "").await;
    for chord in ["Control+a", "Control+c", "Control+v"] {
        window.press(chord).await;
    }
    window.wait_until_gone(MODE).await;
    for chord in ["Control+a", "Backspace", "Control+v"] {
        window.press(chord).await;
    }
    window.wait_for((COMPOSER, "!git status")).await;
    window.press("Enter").await;
    let prompt = scratch.model.request("!git status").await.prompt();
    assert!(prompt.contains("It was stopped, and printed:\n\n```\n42\n```"), "{prompt}");

    window.type_text("!important").await;
    window.wait_for(MODE).await;
    window.press("Escape").await;
    enter(&window, " note").await;
    scratch.model.request("!important note").await;
    assert_eq!(window.texts("[data-block=command]").await.len(), 1);
}
