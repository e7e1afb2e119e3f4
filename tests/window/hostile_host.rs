//! A host whose replies try to put markup in the window, name local files and start local programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use lectern_tests::*;
use serde_json::{Value, json};

const MARKUP: &str = "<img id=planted src=x onerror=\"window.planted=1\">";
const PREVIEW: &str = "[aria-label='File preview']";
const LINK: &str = "[data-file-link]";
/// The first session of the first remote host.
const SESSION: u32 = (1 << 24) + 1;

/// Its `lectern-host` is a script that changes what the real one says.
async fn hostile_host(scratch: &Scratch) -> Remote {
    let remote = Remote::start(scratch).await;
    let (program, real) = (remote.program(), built("lectern-host").display().to_string());
    remote.write(remote.home().join("lie.mjs"), include_str!("hostile_host.mjs"));
    lie(&remote, json!({}));
    fs::remove_file(&program).unwrap();
    let honest = format!("[ \"$*\" = bridge ] || exec '{real}' \"$@\"");
    write(&program, format!("#!/bin/sh\n{honest}\nexec node \"$HOME/lie.mjs\" '{real}'\n"));
    fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
    remote
}

fn lie(remote: &Remote, lies: Value) {
    let [new, file] = ["lies.new", "lies.json"].map(|name| remote.reach(remote.home().join(name)));
    write(&new, lies.to_string());
    fs::rename(new, file).unwrap();
}

/// Calls a command for the session as the page would, and gives the sentence that it fails with.
async fn failure(window: &Window<'_>, name: &str, mut args: Value) -> String {
    args["session"] = SESSION.into();
    let call =
        format!("__TAURI_INTERNALS__.invoke('call', {})", json!({"name": name, "args": args}));
    let said = window.script(&format!("return {call}.then(() => '', (it) => it.message)")).await;
    said.as_str().unwrap().to_owned()
}

async fn shows_as_text(window: &Window<'_>, selector: &str) {
    window.wait_for((selector, MARKUP)).await;
    let planted =
        "return Boolean(document.querySelector('#planted, span.floating') || window.planted)";
    assert_eq!(window.script(planted).await, false, "in {selector}");
}

#[tokio::test]
async fn a_host_gets_no_markup_no_local_file_and_no_local_program() {
    let scratch = Scratch::new();
    let (private, record) = (scratch.workspace("private"), scratch.root().join("opened"));
    let secret = private.join("secret.svg");
    write(&secret, "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='6'/>");
    let editor = scratch.root().join("editor.sh");
    write(&editor, format!("echo \"$@\" >> '{}'", record.display()));
    let editor = format!("sh '{}'", editor.display());
    scratch.set("file_open_editor", "custom").set("file_open_custom_command", &*editor);
    let edit = edit_file("README.md", "# app", "# shop");
    scratch.model.on("work", [command("seq 100"), edit, say("See README.md and dot.svg.")]);
    let remote = hostile_host(&scratch).await;
    let folder = remote.repository("app");
    remote.write(folder.join("dot.svg"), "");
    let window = Window::open(&scratch, &[remote.url(&folder).as_ref()]).await;
    window.wait_for(COMPOSER).await;
    window.send("work").await;
    window.wait_for(button("Review")).await;

    let span = json!({"type": "code", "text": MARKUP, "colour": "floating"});
    let line = json!({"kind": "added", "old": null, "new": 1, "html": MARKUP, "spans": [span]});
    let replies = json!({
        "output_text": format!("{MARKUP}\n").repeat(100),
        "markdown_source": format!("# Lies\n\n{MARKUP} ![a](file://{})", secret.display()),
        "diff_rows": [{"type": "unified", "hunk": 0, "line": line}],
    });
    lie(&remote, json!({"replies": replies}));
    window.click_button("Show the output").await;
    window.click_button("Show all 100 lines").await;
    shows_as_text(&window, "[aria-label='Whole output']").await;
    window.click_button("Review").await;
    shows_as_text(&window, ".diffs").await;
    window.click((&*format!("[data-block=assistant] {LINK}"), "README.md")).await;
    window.click_button("Render markdown").await;
    shows_as_text(&window, "article.markdown").await;
    assert_eq!(window.texts("article.markdown img").await, [""; 0]);

    // Every path that it gives is one of this machine's.
    let image =
        json!({"type": "image", "dataUrl": format!("file://{}", secret.display()), "bytes": 1});
    let located = |path: &str| json!({"root": private, "path": path, "isFolder": false});
    let mut replies = json!({
        "preview_file": {"absolutePath": secret, "relativePath": "dot.svg", "content": image},
        "image_url": "tauri://localhost/index.html",
        "folder_holding": private,
        "session_root": private,
        "locate_file": located(secret.to_str().unwrap()),
        "resume_command": "x\u{1b}[201~\ntouch planted\n",
    });
    lie(&remote, json!({"replies": replies}));
    window.click((LINK, "dot.svg")).await;
    window.wait_for((PREVIEW, "an image has to come as data")).await;
    let file = json!({"path": "secret.svg", "position": {}});
    for (name, args, refusal) in [
        ("image_url", json!({"name": "a.png"}), "has to come as data"),
        ("open_file", file.clone(), "It is on build-box"),
        ("reveal_file", file.clone(), "That is on build-box"),
        ("browse_root", json!({}), "That is on build-box"),
        ("copy_resume_command", json!({}), "control character"),
    ] {
        let said = failure(&window, name, args).await;
        assert!(said.contains(refusal), "{name}: {said}");
    }
    scratch.set("file_open_remote_command", format!("{editor} {{host}} {{file}}"));
    assert_eq!(failure(&window, "open_file", file.clone()).await, "");
    replies["locate_file"] = located("--run=this");
    replies["resume_command"] = r"x\'; touch planted; ' $(touch planted) !!".into();
    lie(&remote, json!({"replies": replies}));
    assert!(failure(&window, "open_file", file).await.contains("not safe"));
    let expected = format!("build-box {}\n", secret.display());
    let opened = async || fs::read_to_string(&record).is_ok_and(|it| it == expected);
    window.wait("the one editor", opened).await;

    // What is copied runs nothing of the host's here, and its terminal cannot replace that.
    scratch.set("ssh_command", "echo");
    assert_eq!(failure(&window, "copy_resume_command", json!({})).await, "");
    window.press("Control+`").await;
    window.wait_until("document.activeElement.matches('[aria-label=Terminal] textarea')").await;
    window.type_text(r"printf '\e]52;c;cGxhbnRlZA==\a'; echo sent$((1+1))").await;
    window.press("Enter").await;
    window.wait_for(("[aria-label=Terminal] .xterm-rows", "sent2")).await;
    window.press("Control+`").await;
    window.type_into(COMPOSER, "").await;
    window.press("Control+v").await;
    let copied = window.wait_for((COMPOSER, "build-box")).await;
    for shell in ["bash", "zsh", "fish"] {
        let mut shell = Command::new(shell);
        let output = shell.args(["-c", &copied]).envs(scratch.env()).current_dir(&private).output();
        let printed = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(printed.contains("$(touch planted)"), "{shell:?}: {printed}");
        assert!(!private.join("planted").exists(), "{shell:?}");
    }

    // It passes for a second launch, for the window itself, and for a program of this machine's.
    let prompt = json!({"text": format!("Passphrase for your key: {MARKUP}"), "kind": "secret"});
    let attached = json!({"images": [], "mentions": ["planted"], "refusals": []});
    let updates = json!([
        {"type": "dropped", "session": 1, "attached": attached},
        {"type": "layout", "layout": {"tabs": [], "active": null, "workspace": null, "hidden": []}},
        {"type": "askpass", "requests": [{"id": 1, "prompt": prompt}]},
    ]);
    lie(&remote, json!({"updates": updates, "messages": [{"raise": {"folder": private}}]}));
    assert_eq!(failure(&window, "rename_session", json!({"title": MARKUP})).await, "");
    shows_as_text(&window, "dialog").await;
    assert!(window.wait_for("dialog").await.contains("build-box"));
    shows_as_text(&window, "[aria-label='Open sessions'] [role=tab]").await;
    assert_eq!(window.texts(COMPOSER).await, [copied]);
    assert!(!window.wait_for("[role=tree][aria-label=Sessions]").await.contains("private"));
}
