//! The Codex set-up view.

use lectern_tests::*;
use serde_json::json;

fn entry(name: &str) -> String {
    format!("dialog [data-entry='{name}']")
}

async fn open_tab(window: &Window<'_>, title: &str) {
    window.click(("dialog [role=tab]", title)).await;
}

/// Waits for `text` in the element, and has axe-core judge the view.
async fn see(window: &Window<'_>, selector: &str, text: &str) {
    window.wait_for((selector, text)).await;
    let faults = window.accessibility_faults().await;
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[tokio::test]
async fn add_a_server_see_why_another_fails_revoke_a_rule_and_read_the_instructions() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    write(folder.join("AGENTS.md"), "Run the tests first.\nNever push.\n");
    write(folder.join("tracker.sh"), "echo 'Error: set TRACKER_URL first' >&2; exit 1");
    write(scratch.codex_home().join("AGENTS.md"), "Be brief.\n");
    let mine = r#"prefix_rule(["git", ["push", "pull"]], "prompt", justification="Remote")"#;
    write(scratch.codex_home().join("rules/mine.rules"), mine);
    scratch.configure("project_doc_max_bytes", 21);
    scratch.configure("mcp_servers.tracker.command", "sh");
    scratch.configure("mcp_servers.tracker.args", vec!["tracker.sh", "--token", "hunter2"]);
    scratch.model.on("mark", [escalated_command("touch ../made", "It is outside")]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("mark it").await;
    window.click(("[data-block=approval] button", "Always allow")).await;
    window.wait_for(("[data-block=assistant]", "Done.")).await;

    window.click_button("MCP servers…").await;
    window.wait_for((&*entry("tracker"), "set TRACKER_URL first")).await;
    window.click_button("Add server…").await;
    window.click_button("Add").await;
    window.wait_for(("dialog [role=alert]", "Give it a name")).await;
    let server = json!({"command": "node", "args": [memory_server()], "env": {"KEY": "hunter3"}});
    window.type_into("textarea[name=target]", &json!({"memory": server}).to_string()).await;
    see(&window, "dialog input[name=name]", "memory").await;
    window.press("Escape").await;
    window.click_button("Add server…").await;
    window.click_button("Add").await;
    window.click((&*format!("{} button", entry("memory")), "memory")).await;
    window.wait_for((&*entry("tracker"), "set TRACKER_URL first")).await;
    see(&window, &entry("memory"), "read_graph").await;
    assert!(!window.wait_for("dialog").await.contains("hunter"));
    window.click_button("Use tracker").await;
    window.wait_for((&*entry("tracker"), "Off")).await;
    window.click_button("Edit memory").await;
    window.wait_for("input[placeholder^=Saved]").await;
    window.press("Escape").await;
    window.click_button("Remove tracker").await;
    see(&window, &entry("tracker"), "Remove tracker from").await;
    window.click_button("Remove").await;
    window.wait_until_gone(&*entry("tracker")).await;

    open_tab(&window, "Rules").await;
    window.type_into("input[aria-label='Command to try']", "touch ../made && git push").await;
    window.press("Enter").await;
    see(&window, "[aria-label='What the rules say']", "By the rule for touch").await;
    window.click(&*format!("{} button", entry("touch ../made"))).await;
    window.wait_for(("[aria-label='What the rules say']", "No rule")).await;
    see(&window, "dialog [role=status]", "is running keeps the rule").await;

    open_tab(&window, "Instructions").await;
    window.click((&*format!("{} button", entry("AGENTS.md")), "AGENTS.md")).await;
    window.wait_for((&*entry("AGENTS.md"), "Cut to 21 bytes of 33 bytes")).await;
    see(&window, "dialog pre.muted", "Never push.").await;
    window.click_button("Close").await;
    window.send("mark it again").await;
    window.wait_for("[data-block=approval][data-state=waiting]").await;
}

#[tokio::test]
async fn skills_hooks_access_and_the_account_change_from_their_tabs() {
    let (scratch, issuer) = (Scratch::new(), Issuer::start());
    scratch.add_hooks(&[("Stop", "cat >/dev/null; make lint")], 0).await;
    write(scratch.codex_home().join("skills/draft/SKILL.md"), "No front matter.");
    issuer.serve_accounts_of(scratch.deny(&scratch.workspace("secret")));
    let window = Window::open(&scratch, &[&scratch.repository("app")]).await;
    window.click_button("Codex set-up").await;
    see(&window, "dialog", "No servers yet").await;

    window.press("ArrowRight").await;
    window.click_button("New skill…").await;
    window.type_into("dialog input[name=name]", "notes").await;
    window.type_into("dialog input[name=description]", "For release notes").await;
    window.type_into("dialog textarea", "List what changed.").await;
    window.press("Escape").await;
    window.click_button("New skill…").await;
    see(&window, "dialog form", "New skill").await;
    window.click_button("Create").await;
    window.click_button("Use notes").await;
    window.wait_for("[aria-label='Use notes'][aria-checked=false]").await;
    window.click((&*format!("{} button", entry("notes")), "notes")).await;
    window.wait_for((&*entry("draft"), "Broken")).await;
    see(&window, &entry("notes"), "List what changed.").await;

    open_tab(&window, "Hooks").await;
    see(&window, &entry("Stop"), "make lint").await;
    window.click_button("Trust").await;
    window.wait_for((&*entry("Stop"), "has not run")).await;

    open_tab(&window, "Access").await;
    window.click(&*format!("{} button", entry("Read only"))).await;
    see(&window, "dialog", "denies less").await;
    window.click_button("Make default anyway").await;
    window.wait_for(("dialog dd", "Nothing")).await;

    open_tab(&window, "Account").await;
    window.click(("dialog button", "Use a device code")).await;
    see(&window, "dialog", "WXYZ-1234").await;
    issuer.type_device_code();
    window.wait_for(("dialog dd", "ada@example.com")).await;
    see(&window, &entry("5 hours"), "58% left").await;
    window.click_button("Switch").await;
    window.wait_for(("dialog dd", "Work")).await;
    window.click_button("Sign out").await;
    window.click_button("Sign out now").await;
    window.wait_for(("dialog dd", "Signed out")).await;
}

#[tokio::test]
async fn an_added_folder_has_links_a_diff_and_undo() {
    let scratch = Scratch::new();
    let (root, shared) = (scratch.repository("app"), scratch.repository("shared"));
    write(shared.join("dates.rs"), "fn today() {}\n");
    let edit = edit_file("../shared/dates.rs", "fn today() {}", "fn tomorrow() {}");
    scratch.model.on("rename", [edit, say("It is in ../shared/dates.rs:1 now.")]);
    let window = Window::open(&scratch, &[&root]).await;
    window.click_button("Codex set-up").await;
    open_tab(&window, "Access").await;
    window.type_into("input[aria-label='Folder to add']", "../shared").await;
    window.click_button("Add folder").await;
    see(&window, "dialog", "Added to this session").await;
    window.click_button("Close").await;

    window.send("rename it").await;
    window.wait_for(("[data-block]", "changed in the added folder shared")).await;
    window.click("[data-block=assistant] [data-file-link]").await;
    window.wait_for(("[data-line='1']", "fn tomorrow")).await;
    window.click(("[data-block] button.file", "dates.rs")).await;
    window.wait_for(("aside", "fn today")).await;
    window.click_button("Undo in this folder").await;
    window.click_button("Confirm undo").await;
    let read = || std::fs::read_to_string(shared.join("dates.rs")).unwrap();
    window.wait("the old text", async || read() == "fn today() {}\n").await;
}
