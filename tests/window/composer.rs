//! The composer, by keyboard alone, and what the model gets from it.

use lectern_tests::*;

const CHOSEN: &str = "[role=option][aria-selected=true]";
const QUEUE: &str = "[aria-label='Queued messages']";
/// One red pixel.
pub const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

async fn draft_is(window: &Window<'_>, text: &str) {
    let check = async || {
        let found = window.texts(COMPOSER).await;
        (found == [text]).then_some(()).ok_or(format!("{found:?}"))
    };
    window.wait(&format!("the draft {text:?}"), check).await;
}

/// `fill` is a call on the clipboard's `DataTransfer`.
pub async fn paste(window: &Window<'_>, fill: &str) {
    let event = "new ClipboardEvent('paste', { clipboardData, bubbles: true })";
    let data = format!("const clipboardData = new DataTransfer(); clipboardData.{fill}");
    window.script(&format!("{data}; document.activeElement.dispatchEvent({event})")).await;
}

async fn clear(window: &Window<'_>) {
    window.press("Control+a").await;
    window.press("Backspace").await;
}

#[tokio::test]
async fn a_prompt_is_suggested_previewed_sent_and_unfolds() {
    let scratch = Scratch::new();
    let file = "---\ndescription: Audit a file\n---\nAudit $FILE for $$5.";
    write(scratch.codex_home().join("prompts/audit.md"), file);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.type_into(COMPOSER, "/aud").await;
    assert!(window.wait_for((CHOSEN, "Audit a file")).await.contains("user"));
    window.press("Enter").await;
    draft_is(&window, "/prompts:audit ").await;
    window.press("Enter").await;
    assert!(window.wait_for(("[role=alert]", "FILE=")).await.contains("$$FILE"));
    draft_is(&window, "/prompts:audit ").await;
    window.type_text("FILE=src/a.rs").await;
    window.wait_for(("[aria-label='What will be sent']", "Audit src/a.rs for $5.")).await;
    window.press("Enter").await;
    assert_eq!(scratch.model.request("Audit").await.prompt(), "Audit src/a.rs for $5.");
    let shown = window.wait_for(("[data-block=user]", "/prompts:audit FILE=src/a.rs")).await;
    assert!(!shown.contains("for $5"), "{shown}");
    window.click(("[data-block=user] button", "What was sent")).await;
    window.wait_for(("[data-block=user]", "Audit src/a.rs for $5.")).await;
}

#[tokio::test]
async fn commands_stay_local_and_other_slashes_do_not() {
    let scratch = Scratch::new();
    write(scratch.codex_home().join("prompts/help.md"), "Not this.");
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("/rename Big plans").await;
    window.wait_for(("[role=tab]", "Big plans")).await;
    window.send("/help").await;
    let help = window.wait_for(("dialog", "/prompts:help")).await;
    assert!(help.contains("/compact") && help.contains("New session"), "{help}");
    window.press("Escape").await;
    window.send("/new").await;
    window.wait_for_count("[aria-label='Open sessions'] [role=tab]", 2).await;
    window.send("/plan /usr/bin/env is missing").await;
    let planning = scratch.model.request("/usr/bin/env").await;
    assert_eq!(planning.prompt(), "/usr/bin/env is missing");
    assert!(planning.messages("developer").concat().contains("Plan Mode"));
    assert_eq!(scratch.model.requests().len(), 1);
}

#[tokio::test]
async fn each_kind_of_mention_arrives_as_a_reference() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join("src/parser.rs"), "secret\n".repeat(9));
    write(folder.join("my notes.md"), "");
    let window = Window::open(&scratch, &[&folder]).await;
    window.type_into(COMPOSER, "see @prsr").await;
    window.wait_for((CHOSEN, "src/parser.rs")).await;
    window.press("Tab").await;
    draft_is(&window, "see @src/parser.rs ").await;
    window.press("Control+z").await;
    window.wait("an undo", async || !window.texts(COMPOSER).await[0].contains("parser")).await;
    clear(&window).await;

    let typed = "see @src/parser.rs, @file:my notes.md and @selection now";
    window.send(typed).await;
    window.wait_for(("[role=alert]", "Nothing is selected")).await;
    draft_is(&window, typed).await;
    let lines = format!("{}:2-4", folder.join("src/parser.rs").display());
    assert!(window.cli(&["select", &lines]).await.status.success());
    window.press("Enter").await;
    let sent = "see @src/parser.rs, @my notes.md and @src/parser.rs#L2-L4 now";
    assert_eq!(scratch.model.request("see").await.prompt(), sent);

    window.send("add @types/node please").await;
    window.wait_for(("[role=alert]", "@types/node")).await;
    window.press("Alt+Enter").await;
    assert_eq!(scratch.model.request("add").await.prompt(), "add @types/node please");
    assert_eq!(scratch.model.requests().len(), 2);
}

#[tokio::test]
async fn a_message_waits_for_an_image_that_is_still_being_attached() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.type_into(COMPOSER, "what is this").await;
    // In one task, so that the key comes before the image can have been read.
    let both = format!(
        "const clipboardData = new DataTransfer(), field = document.activeElement;
        clipboardData.items.add(new File([Uint8Array.fromBase64('{PNG}')], 'a.png'));
        field.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true }}));
        field.dispatchEvent(new KeyboardEvent('keydown', {{ key: 'Enter', code: 'Enter', bubbles: true }}))"
    );
    window.script(&both).await;
    assert_eq!(scratch.model.request("what is this").await.images().len(), 1);
}

#[tokio::test]
async fn a_draft_and_its_image_survive_a_kill_and_history_keeps_both() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.type_into(COMPOSER, "what is ").await;
    let file = format!("new File([Uint8Array.fromBase64('{PNG}')], 'a.png')");
    paste(&window, &format!("items.add({file}); clipboardData.setData('text/plain', 'this')"))
        .await;
    window.wait("the saved draft", async || scratch.saved_draft().contains(".png")).await;
    window.kill().await;
    window.relaunch(&[]).await;
    draft_is(&window, "what is this").await;
    window.wait_for("[aria-label=Images] img").await;
    window.send("").await;
    let images = scratch.model.request("what is this").await.images();
    assert!(images.len() == 1 && images[0].starts_with("data:image/png"), "{images:?}");
    window.click("[data-block=user] img").await;
    window.wait_until("document.querySelector('dialog img')?.naturalWidth === 1").await;
    window.press("Escape").await;
    window.wait_until_gone("dialog").await;
    window.press("Control+l").await;

    window.type_text("unsent").await;
    window.press("ArrowUp").await;
    draft_is(&window, "what is this").await;
    window.press("ArrowDown").await;
    draft_is(&window, "unsent").await;
}

#[tokio::test]
async fn a_huge_paste_is_folded_and_one_past_the_limit_is_kept() {
    let scratch = Scratch::new();
    scratch.model.on("", [say("Read.")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    let lines = |count| format!("setData('text/plain', 'a line\\n'.repeat({count}))");
    window.type_into(COMPOSER, "read ").await;
    paste(&window, &lines(3000)).await;
    window.send(" now").await;
    let whole = format!("read {} now", "a line\n".repeat(3000));
    assert!(scratch.model.request("read").await.prompt() == whole);

    paste(&window, &lines(200_000)).await;
    window.press("Enter").await;
    window.wait_for_text("1048576 characters").await;
    draft_is(&window, "[Long text 2: 200,001 lines]").await;
}

#[tokio::test]
async fn enter_queues_and_control_enter_steers() {
    let scratch = Scratch::new();
    let (first, second) = (Gate::new(), Gate::new());
    scratch.model.on("talk", [say_gated("Going left", &first, ", and on.")]);
    scratch.model.on("turn right", [say_gated("Going right", &second, ".")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("talk").await;
    window.wait_for_text("Going left").await;
    window.send("then rest").await;
    window.click_button("Edit queued message").await;
    draft_is(&window, "then rest").await;
    window.send(" well").await;
    window.wait_for((QUEUE, "then rest well")).await;

    window.type_text("/").await;
    window.wait_for(CHOSEN).await;
    window.press("Escape").await;
    window.wait_until_gone(CHOSEN).await;
    clear(&window).await;
    window.type_text("turn right").await;
    window.press("Control+Enter").await;
    window.wait_for_text("Going right").await;
    window.wait_for((QUEUE, "1 message queued")).await;
    second.open();
    let got = scratch.model.request("then rest").await.messages("user");
    assert_eq!(got[got.len() - 3..], ["talk", "turn right", "then rest well"]);
    window.wait_for_count("[data-block=user]", 3).await;
}

#[tokio::test]
async fn a_typed_model_is_used_after_a_restart() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("before").await;
    window.wait_for_text("echo: before").await;
    window.wait_for(("[aria-label^=Model]", scratch.model.request("before").await.model())).await;
    window.press("Control+Alt+m").await;
    window.type_into("[role=combobox]", "house-model").await;
    window.press("Enter").await;
    window.wait_for(("[aria-label^=Model]", "house-model")).await;
    window.quit().await;
    window.relaunch(&[]).await;
    window.wait_for(("[aria-label^=Model]", "house-model")).await;
    window.send("after").await;
    assert_eq!(scratch.model.request("after").await.model(), "house-model");
}

#[tokio::test]
async fn an_edited_message_returns_to_its_place_in_the_queue() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_gated("Talking", &gate, ".")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    for message in ["talk", "one", "two", "three"] {
        window.send(message).await;
    }
    window.wait_for((QUEUE, "3 messages")).await;
    window.click("li:nth-child(2) [aria-label='Edit queued message']").await;
    draft_is(&window, "two").await;
    window.send(" again").await;
    window.send("four").await;
    window.wait_for((QUEUE, "4 messages")).await;
    gate.open();
    let got = scratch.model.request("four").await.messages("user");
    assert_eq!(got, ["talk", "one", "two again", "three", "four"]);
}

#[tokio::test]
async fn the_enter_that_ends_a_composition_sends_nothing() {
    let scratch = Scratch::new();
    let window = Undriven::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for_title("app - Lectern").await;
    window.press(&["z"]);
    eventually("the first key", async || scratch.saved_draft().contains('z')).await;
    // GTK's own input method composes a character from its code, and Enter commits it.
    window.press(&["ctrl+shift+u", "e", "9", "Return", "q", "Return"]);
    assert_eq!(scratch.model.request("q").await.messages("user"), ["zéq"]);
}

#[tokio::test]
async fn a_review_takes_a_branch_or_a_commit() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    git(&folder, &["branch", "release"]);
    git(&folder, &["commit", "--allow-empty", "--message=More"]);
    let commit = git(&folder, &["rev-parse", "HEAD"]).trim().to_owned();
    scratch.model.on("", [say("Nothing is wrong.")]);
    let window = Window::open(&scratch, &[&folder]).await;
    for (earlier, (kind, name)) in [("branch", "release"), ("commit", &commit)].iter().enumerate() {
        window.send(&format!("/review {kind} {name}")).await;
        assert!(scratch.model.request(name).await.prompt().contains(kind));
        window.wait_for(("[data-block=notice]", &name[..7])).await;
        window.wait_for_count(("[data-block=assistant]", "Nothing is wrong."), earlier + 1).await;
        window.wait_until_gone(button("Stop")).await;
    }
}

#[tokio::test]
async fn the_accounts_rate_limits_show_what_is_left() {
    let scratch = Scratch::new();
    scratch.model.on("", [rate_limits(&[(42, 300), (93, 10_080)]), say("Done.")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    window.wait_for(("[aria-label='Rate limits'] :not(.failure)", "5h: 58%")).await;
    window.wait_for(("[aria-label='Rate limits'] .failure", "7d: 7%")).await;
}

#[tokio::test]
async fn the_access_picker_lists_profiles_and_asks_before_it_lifts_a_denial() {
    let scratch = Scratch::new();
    let vault = scratch.workspace("vault");
    scratch.deny(&vault).configure("permissions.mine.description", "All but the vault");
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    for answer in ["Cancel", "Lift denials"] {
        window.click_button("Access: mine").await;
        window.wait_for(("[role=option]", "All but the vault")).await;
        window.wait_for_text(&format!("Denied: {}", vault.display())).await;
        window.click(("[role=option]", "lifts denials")).await;
        window.wait_for(("dialog li", vault.to_str().unwrap())).await;
        window.click_button(answer).await;
        window.wait_until_gone("dialog").await;
    }
    window.wait_for(button("Access: Full access")).await;
}
