//! Both searches, and exporting.

use lectern_tests::*;

const COUNT: &str = "output[aria-label=Matches]";
const OPTION: &str = "#search-results [role=option]";

/// Waits until the current match, of all that is typed, is marked, uncovered and in view, in a line
/// with this text.
async fn at_match(window: &Window<'_>, line: &str) {
    let check = "(() => {
        const [range] = CSS.highlights.get('current-match') ?? [];
        const line = range?.startContainer.parentElement?.closest('p, pre, div');
        const typed = document.querySelector('[role=search] input').value.toLowerCase();
        if (!line?.isConnected || String(range).toLowerCase() !== typed) return false;
        const { x, y, height } = range.getBoundingClientRect();
        return line.contains(document.elementFromPoint(x + 2, y + height / 2)) && line.textContent;
    })()";
    window.wait_until(&format!("({check} || '').includes({line:?})")).await;
}

#[tokio::test]
async fn find_reaches_what_is_folded_nested_or_not_loaded() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let text = (0..300).map(|n| if n == 200 { "diff quokka\n".into() } else { format!("{n}\n") });
    let steps = [
        think("**Plan**\n\nA thought quokka."),
        command("sleep 0.3; seq 3000; echo output quok''ka; seq 3000"),
        add_file("long.txt", &text.collect::<String>()),
        spawn_agent("scout ahead"),
    ];
    let filler = |n| say(format!("Filler {n}."));
    let nested = [say("A nested quokka.")].into_iter().chain((0..40).map(filler));
    scratch.model.on("work", steps).on("scout ahead", nested).on("fill", (0..90).map(filler));
    scratch.model.on("finish", [say("The **last** quo*kka*.")]);
    let window = Window::open(&scratch, &[&folder]).await;
    let ends = ["41 steps", "Filler 89.", "The last"];
    for (message, end) in ["work", "fill", "finish"].into_iter().zip(ends) {
        window.send(message).await;
        window.wait_for(("[data-block][data-state=done]", end)).await;
        window.wait_until_gone(button("Stop")).await;
    }
    window.reload().await;
    window.wait_for(("[data-block=assistant]", "The last")).await;

    window.press("Control+f").await;
    window.type_into("[role=search] input", "Quokka").await;
    window.wait_for((COUNT, "5 of 5")).await;
    at_match(&window, "The last quokka").await;
    for (n, line) in ["thought", "output", "diff", "nested"].into_iter().enumerate() {
        window.press("Enter").await;
        window.wait_for((COUNT, &*format!("{} of 5", n + 1))).await;
        at_match(&window, &format!("{line} quokka")).await;
    }
    window.wait_until_gone("[aria-label='Whole output']").await;
    window.press("Shift+Enter").await;
    at_match(&window, "diff quokka").await;

    window.type_text("s").await;
    window.wait_for((COUNT, "No matches")).await;
    window.press("Escape").await;
    window.wait_until_gone("[role=search]").await;
    window
        .wait_until("CSS.highlights.size === 0 && document.activeElement.matches('textarea')")
        .await;
}

#[tokio::test]
async fn a_result_opens_a_closed_session_at_its_match() {
    let scratch = Scratch::new();
    let build = command("sleep 0.3; seq 500; echo '<b>连接'失败 in net/wire.rs; seq 500");
    let filler = (0..50).map(|n| say(format!("Filler {n}.")));
    scratch.model.on("Build it", [build].into_iter().chain(filler));
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("Build it").await;
    window.wait_for_text("Filler 49.").await;
    window.wait_until_gone(button("Stop")).await;
    window.press("Control+Shift+w").await;
    window.wait_until_gone("[role=log]").await;
    window.click_button("New session").await;
    window.wait_for("[role=log]").await;

    window.press("Control+Shift+f").await;
    window.type_into("[aria-label='Search for']", "filler").await;
    window.click((OPTION, "More in this session")).await;
    window.wait_for_count(OPTION, 51).await;
    window.press("Control+a").await;
    window.type_text("nowhere").await;
    window.wait_for_text("No results").await;
    window.press("Control+a").await;
    window.type_text("t/WIRE").await;
    window.wait_for((OPTION, "Command")).await;
    let only_output = "const kind = document.querySelector('select[aria-label=Kind]');
        kind.value = 'output'; kind.dispatchEvent(new Event('change'));";
    window.script(only_output).await;
    window.wait_for((OPTION, "<b>连接失败 in net/wire.rs")).await;
    assert_eq!(window.texts("#search-results mark").await, ["t/wire"]);
    window.press("Enter").await;

    window.wait_for(("[role=tab][aria-selected=true]", "Build it")).await;
    window.wait_for((COUNT, "2 of 2")).await;
    at_match(&window, "<b>连接失败 in").await;
}

#[tokio::test]
async fn a_session_is_exported_through_the_save_dialog_and_the_command_line() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    window.wait_for_text("echo: hello").await;
    window.wait_until_gone(button("Stop")).await;
    window.context_click(("[role=tab]", "hello")).await;
    window.click_button("Export as Markdown").await;
    let path = scratch.root().join("saved.md");
    window.answer_file_dialog("Export", &path).await;
    window.wait_for_text("Exported to").await;

    let saved = std::fs::read_to_string(path).unwrap();
    assert!(saved.ends_with("## Codex\n\necho: hello\n"), "{saved}");
    assert_eq!(window.cli(&["export", "1"]).await.stdout, saved.as_bytes());
}

#[tokio::test]
async fn a_cancelled_export_writes_no_file() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.context_click("[role=tab]").await;
    window.click_button("Export as Markdown").await;
    window.wait_for((".toast", "Exporting…")).await;
    // The file dialog, which holds the export up, also holds the pointer.
    window.script("document.querySelector('.toast button').click()").await;
    window.wait_for((".toast", "Cancelling…")).await;
    let path = scratch.root().join("saved.md");
    window.answer_file_dialog("Export", &path).await;
    window.wait_for((".toast", "Cancelled.")).await;
    assert!(!path.exists());
}
