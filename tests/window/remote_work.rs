//! A day's work in a folder that only the host can see.

use std::fs;

use lectern_tests::*;
use serde_json::json;

use crate::composer::{PNG, paste};

const LINK: &str = "[data-file-link]";
const PREVIEW: &str = "[aria-label='File preview']";

async fn finish_turn(window: &Window<'_>, message: &str, answer: &str) {
    window.send(message).await;
    window.wait_for(("[data-block=assistant]", answer)).await;
    window.wait_until_gone(button("Stop")).await;
}

#[tokio::test]
async fn links_attachments_diffs_undo_commits_worktrees_and_the_terminal_work_on_a_host() {
    let scratch = Scratch::new();
    let edit = edit_file("src/total.rs", "let tax = 0;", "let tax = 20;");
    scratch.model.on("add tax", [edit, say("It is at src/total.rs:2.")]);
    scratch.model.on("add a note", [add_file("note.txt", "noted"), say("Noted.")]);
    let remote = Remote::start(&scratch).await;
    let folder = remote.repository("app");
    let total = folder.join("src/total.rs");
    remote.write(&total, "let price = 100;\nlet tax = 0;\n");
    remote.write(folder.join("AGENTS.md"), "Round down.\n");
    remote.sh("mkdir shared && cd app && git add . && git commit -q -m Total");
    assert!(!folder.exists());
    // Three parts, of which the last is short.
    let (log, text) = (scratch.root().join("ci.log"), "0123456789\n".repeat(100_000));
    write(&log, &text);
    let window = Window::open(&scratch, &[remote.url(&folder).as_ref()]).await;

    window.wait_for(COMPOSER).await;
    window.type_into(COMPOSER, "add tax to @totl").await;
    window.wait_for(("[role=option][aria-selected=true]", "src/total.rs")).await;
    window.press("Tab").await;
    paste(&window, &format!("items.add(new File([Uint8Array.fromBase64('{PNG}')], 'a.png'))"))
        .await;
    window.wait_for("[aria-label=Images] img").await;
    window.click_button("Attach files").await;
    window.choose_file("Attach files", &log).await;
    window.wait_for((COMPOSER, "[Attached: ci.log]")).await;
    window.click_button("Send").await;
    let request = scratch.model.request("add tax to @src/total.rs").await;
    assert!(request.images()[0].starts_with("data:image/png"));
    let prompt = request.prompt();
    let copy = prompt.split_once("read at ").unwrap().1.split(']').next().unwrap();
    assert!(remote.read(copy) == text && !fs::exists(copy).unwrap());

    window.click((LINK, "src/total.rs:2")).await;
    window.wait_for((&*format!("{PREVIEW} [aria-current]"), "let tax = 20;")).await;
    window.click_button("Open in editor").await;
    window.wait_for_text("It is on build-box, out of reach").await;
    window.click_button("Dismiss").await;
    scratch.set("file_open_editor", "copy");
    window.click_button("Open in editor").await;
    window.wait_for_text(&format!("Copied build-box:{}", total.display())).await;
    window.click_button("Dismiss").await;

    window.click_button("Review").await;
    window.wait_for((".diffs mark", "20")).await;
    window.click_button("Undo turn").await;
    window.click_button("Confirm undo").await;
    window.wait_for_text("Undid changes to 1 file").await;
    assert!(remote.read(&total).contains("tax = 0"));
    window.click_button("Redo").await;
    window.click_button("Confirm redo").await;
    window.wait_for_text("Redid changes to 1 file").await;

    window.wait_until_gone("dialog").await;
    window.press("Control+Shift+g").await;
    window.wait_for("dialog input[aria-label='src/total.rs']:checked").await;
    window.type_into("textarea[aria-label='Commit message']", "Add tax").await;
    window.click_button("Commit").await;
    window.wait_for(("[aria-label='Latest commit']", "Add tax")).await;
    assert_eq!(remote.sh("git -C app log -1 --format=%s"), "Add tax\n");

    window.click_button("Codex set-up").await;
    window.click(("dialog [role=tab]", "Instructions")).await;
    window.wait_for("dialog [data-entry='AGENTS.md']").await;
    window.click(("dialog [role=tab]", "Access")).await;
    window.click_button("Browse…").await;
    window.click(("dialog [role=option]", "shared")).await;
    window.click_button("Choose").await;
    window.wait_for(("dialog", "Added to this session")).await;
    window.click_button("Close").await;

    window.press("Control+Shift+n").await;
    window.click_button("Create").await;
    window.wait_for(("[aria-label=Worktree]", "lectern/1")).await;
    window.wait_until_gone("dialog").await;
    finish_turn(&window, "add a note", "Noted.").await;
    window.press("Control+`").await;
    window.wait_until("document.activeElement.matches('[aria-label=Terminal] textarea')").await;
    window.type_text("tr a-z A-Z < note.txt").await;
    window.press("Enter").await;
    window.wait_for(("[aria-label=Terminal] .xterm-rows", "NOTED")).await;
    window.press("Control+`").await;
    window.click_button("Apply to workspace").await;
    window.wait_for(("dialog [aria-label=Diff]", "noted")).await;
    window.click(("dialog footer button:enabled", "Apply")).await;
    window.wait_for(("[aria-label=Worktree]", "Landed in the workspace")).await;
    assert_eq!(remote.read(folder.join("note.txt")).trim(), "noted");

    window.click_button("Open settings").await;
    window.click_button("Diagnostics").await;
    let settings = remote.home().join(".lectern/settings.toml").display().to_string();
    assert!(
        window.wait_for(("dialog [aria-label=build-box]", &*settings)).await.contains("Running")
    );
    assert_eq!(window.accessibility_faults().await, [""; 0]);
}

#[tokio::test]
async fn a_host_signs_in_by_device_code_and_its_mcp_server_through_a_forwarded_port() {
    let (scratch, issuer) = (Scratch::new(), Issuer::start());
    issuer.serve_accounts_of(&scratch);
    scratch.configure("mcp_oauth_credentials_store", "file");
    scratch.configure("mcp_servers.id.url", format!("{}/mcp", issuer.url));
    let remote = Remote::start(&scratch).await;
    // The host has no network of its own.
    let service = issuer.url.trim_start_matches("http://");
    remote.configure("RemoteForward", format!("{service} {service}"));
    let window = Window::open(&scratch, &[remote.url(&remote.repository("app")).as_ref()]).await;

    window.wait_for_text("Sign in to Codex on build-box").await;
    assert_eq!(window.texts(button("Sign in with ChatGPT")).await, [""; 0]);
    window.click_button("Use a device code").await;
    window.wait_for_text("WXYZ-1234").await;
    issuer.type_device_code();
    window.wait_until_gone("[aria-label='Codex needs attention']").await;
    assert!(remote.read(remote.home().join(".codex/auth.json")).contains("refresh_token"));
    assert!(!scratch.codex_home().join("auth.json").exists());

    // The test is the browser, so it makes the calls that the Sign in button would.
    let call = async |name: &str| {
        let call = json!({"name": name, "args": {"session": (1 << 24) + 1, "name": "id"}});
        window.script(&format!("return __TAURI_INTERNALS__.invoke('call', {call})")).await
    };
    let page = call("begin_mcp_sign_in").await.as_str().unwrap().to_owned();
    tokio::task::spawn_blocking(move || browse(&page)).await.unwrap();
    call("finish_mcp_sign_in").await;
    assert!(remote.read(remote.home().join(".codex/.credentials.json")).contains("issued-token"));
}
