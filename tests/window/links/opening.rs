//! Ctrl+click and the context menu.

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::key::Key;

use super::*;

async fn control_click(window: &Window<'_>, target: (&str, &str)) {
    let (keys, value) = (|| KeyActions::new("keyboard".to_owned()), Key::Control.into());
    window.client().perform_actions(keys().then(KeyAction::Down { value })).await.unwrap();
    window.click(target).await;
    window.client().perform_actions(keys().then(KeyAction::Up { value })).await.unwrap();
}

#[tokio::test]
async fn a_link_opens_in_the_editor_and_a_failure_says_what_to_do() {
    let scratch = Scratch::new();
    let name = "$(touch x); {line}.txt";
    let folder = project(&scratch, &[name, "a.rs"]);
    let (editor, record) = (scratch.root().join("editor.sh"), scratch.root().join("opened"));
    write(&editor, format!("printf '%s\\n' \"$@\" >> '{}'", record.display()));
    let command = format!("sh '{}' {{file}} {{line}}:{{col}}", editor.display());
    scratch.set("file_open_editor", "custom").set("file_open_custom_command", command);
    let window = answered(&scratch, &folder, &format!("[odd](<{name}#L4C2>) a.rs:9")).await;
    let recorded = async |expected: &str| {
        let read = || std::fs::read_to_string(&record).unwrap_or_default();
        window.wait(expected, async || read().ends_with(expected)).await;
    };

    control_click(&window, (LINK, "odd")).await;
    recorded(&format!("{}\n4:2\n", folder.join(name).display())).await;
    assert!(!folder.join("x").exists() && window.texts(PREVIEW).await.is_empty());

    window.context_click((LINK, "a.rs")).await;
    let items = window.wait_for_count("[role=menuitem]", 4).await;
    let items = Vec::from_iter(items.iter().map(|item| item.trim()));
    assert_eq!(items, ["Open in editor", "Copy path", "Copy relative path", "Reveal in folder"]);
    window.click_button("Open in editor").await;
    recorded("/a.rs\n9:1\n").await;
    window.context_click((LINK, "a.rs")).await;
    window.click_button("Copy relative path").await;
    window.wait_for_text("Copied a.rs").await;

    scratch.set("file_open_editor", "copy");
    control_click(&window, (LINK, "a.rs")).await;
    window.wait_for_text(&format!("Copied {}", folder.join("a.rs").display())).await;
    scratch.set("file_open_editor", "custom").set("file_open_custom_command", "no-editor {file}");
    control_click(&window, (LINK, "a.rs")).await;
    window.wait_for_text("Editor not found: no-editor. Put no-editor on your PATH").await;

    window.click_button("Open settings").await;
    window.click_button("Diagnostics").await;
    window.wait_for(("dialog", r#"file_open_errors_total{code="UNSUPPORTED_EDITOR"}"#)).await;
}
