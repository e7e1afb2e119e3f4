//! Each kind of request, answered in the window so that Codex acts on it.

use lectern_tests::*;

const CARD: &str = "[data-block=approval]";

/// What the model was last told in the turn that `message` started, once it has ended.
async fn result(window: &Window<'_>, scratch: &Scratch, message: &str) -> String {
    window.wait_for(("[data-block=assistant]", "Done.")).await;
    scratch.model.request(message).await.tool_results().pop().unwrap().replace('\\', "")
}

#[tokio::test]
async fn more_access_is_granted_from_the_keyboard() {
    let scratch = Scratch::new();
    let other = scratch.workspace("other");
    scratch.model.on("reach", [ask_to_write(&other, "To build"), command("touch ../other/made")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("reach").await;
    window.wait_for((CARD, &*format!("Write to {}", other.display()))).await;
    window.press("Control+j").await;
    window.press("Enter").await;
    result(&window, &scratch, "reach").await;
    assert!(other.join("made").exists());
}

#[tokio::test]
async fn a_question_takes_the_users_own_words() {
    let scratch = Scratch::new();
    scratch.model.on("ask", [ask("Which?", &[("Red", "Warm"), ("Blue", "Cold")])]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("ask").await;
    window.type_into("[aria-label='Your own answer']", "Teal").await;
    window.press("Enter").await;
    assert!(result(&window, &scratch, "ask").await.contains("Teal"));
    window.wait_for((CARD, "Which? Teal")).await;
}

#[tokio::test]
async fn a_form_waits_for_its_required_field_and_keeps_its_types() {
    let scratch = Scratch::new();
    scratch.add_mcp_server().model.on("form", [mcp("ask", "Who?")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("form").await;
    window.click("input[value=blue]").await;
    window.click("form input[type=checkbox]").await;
    window.type_into("form input[type=number]", "2").await;
    window.click_button("Submit").await;
    window.wait_for("form input:invalid:focus").await;
    window.type_text("Ada").await;
    window.press("Enter").await;
    let result = result(&window, &scratch, "form").await;
    for part in [r#""name":"Ada""#, r#""color":"blue""#, r#""count":2"#, r#""urgent":true"#] {
        assert!(result.contains(part), "{result}");
    }
}

#[tokio::test]
async fn plan_mode_ends_in_a_document() {
    let scratch = Scratch::new();
    scratch.model.on("think", [say("<proposed_plan>\n# Steps\n\n1. **Read**\n</proposed_plan>")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    window.wait_for(("[data-block=assistant]", "echo: hello")).await;
    window.wait_until_gone(button("Stop")).await;
    window.press("Control+Alt+p").await;
    window.wait_for(("[aria-pressed=true]", "Plan")).await;
    window.send("think").await;
    window.wait_for(("[data-block=plan] li strong", "Read")).await;
}

#[tokio::test]
async fn a_folder_is_trusted_only_by_its_button() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    write(folder.join(".codex/config.toml"), "model_reasoning_effort = \"high\"\n");
    let config = || std::fs::read_to_string(scratch.codex_home().join("config.toml")).unwrap();
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("hello").await;
    window.wait_for(("[data-block=assistant]", "echo: hello")).await;
    assert!(!config().contains("trusted"));
    window.click_button("Trust this folder").await;
    window.wait_for_text("This folder is now trusted.").await;
    assert!(config().contains("trusted"));
}

#[tokio::test]
async fn stopping_a_turn_voids_its_question() {
    let scratch = Scratch::new();
    scratch.model.on("ask", [ask("Which?", &[("Red", "Warm"), ("Blue", "Cold")])]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("ask").await;
    window.wait_for(button("Submit")).await;
    window.click_button("Stop").await;
    window.wait_for((CARD, "Not answered")).await;
    window.wait_until_gone("[data-mark=waiting]").await;
}
