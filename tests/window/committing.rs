//! The commit view.

use std::fs;
use std::process::Command;

use lectern_tests::*;

const MESSAGE: &str = "textarea[aria-label='Commit message']";
const OUTPUT: &str = "[aria-label=\"Git's output\"]";
const LATEST: &str = "[aria-label='Latest commit']";

fn check(name: &str) -> String {
    format!("dialog input[aria-label='{name}']")
}

async fn finish_turn(window: &Window<'_>, message: &str, answer: &str) {
    window.send(message).await;
    window.wait_for(("[data-block=assistant]", answer)).await;
    window.wait_until_gone(button("Stop")).await;
}

#[tokio::test]
async fn lines_are_chosen_a_changed_hunk_is_refused_and_the_commit_is_undone_and_amended() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let (file, log) = (root.join("a.txt"), || git(&root, &["log", "--format=%s"]));
    write(&file, "1\n2\n3\n4\n5\n");
    commit_all(&root, "Count");
    write(&file, "mine\n2\n3\n4\n5\n");
    write(root.join("notes.txt"), "notes\n");
    let shell = "printf 'a\\nb\\nc\\nd\\n' >> a.txt; echo new > new.txt";
    scratch.model.on("letters;", [command(shell), say("Added them.")]);
    scratch.model.on("Write the commit message", [say("Add letters")]);
    let window = Window::open(&scratch, &[&root]).await;
    finish_turn(&window, "letters;", "Added them.").await;

    window.press("Control+Shift+g").await;
    window.wait_for(&*format!("{}:indeterminate", check("a.txt"))).await;
    window.wait_for(&*format!("{}:not(:checked)", check("notes.txt"))).await;
    window.wait_for(&*format!("{}:checked", check("Hunk 2"))).await;
    window.click(&*check("Added line 7")).await;
    window.press("ArrowDown").await;
    window.press("Shift+Space").await;
    window.click(&*check("new.txt")).await;
    window.wait_for(("dialog [role=status]", "1 of 3 files")).await;
    window.click_button("Write a message").await;
    window.wait_for((MESSAGE, "Add letters")).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Commit").await;
    window.wait_for((LATEST, "Add letters")).await;
    assert_eq!(git(&root, &["show", "HEAD:a.txt"]), "1\n2\n3\n4\n5\na\nd\n");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine\n2\n3\n4\n5\na\nb\nc\nd\n");

    window.click_button("Undo commit").await;
    window.wait_for(("dialog button[aria-pressed=true]", "Staged")).await;
    window.wait_for((MESSAGE, "Add letters")).await;
    window.wait_for(&*format!("{}:indeterminate", check("Hunk 2"))).await;
    assert_eq!(log(), "Count\nBegin\n");
    write(&file, "mine\n2\n3\n4\n5\nunseen\n");
    window.click_button("Commit").await;
    window.wait_for(("dialog [role=alert]", "a.txt has changed since it was shown")).await;
    window.wait_for(("[aria-label='Diff of a.txt']", "unseen")).await;
    assert_eq!(log(), "Count\nBegin\n");

    window.click_button("None").await;
    window.click(&*check("Hunk 1")).await;
    window.click(("dialog label", "Amend")).await;
    window.press("Control+Enter").await;
    window.wait_for((LATEST, "Add letters")).await;
    assert_eq!(log(), "Add letters\nBegin\n");
    assert_eq!(git(&root, &["show", "HEAD:a.txt"]), "mine\n2\n3\n4\n5\n");
}

#[tokio::test]
async fn a_hook_streams_is_cancelled_and_fails_then_codex_fixes_it_and_the_commit_is_signed() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let (go, key) = (scratch.root().join("go"), scratch.root().join("key"));
    let mut keygen = Command::new("ssh-keygen");
    keygen.args(["-q", "-t", "ed25519", "-a", "1", "-N", "sesame", "-f"]).arg(&key);
    assert!(keygen.status().unwrap().success());
    let key = key.to_str().unwrap();
    for setting in [["gpg.format", "ssh"], ["user.signingKey", key], ["commit.gpgSign", "true"]] {
        git(&root, &[&["config"], &setting[..]].concat());
    }
    let wait = format!("until test -e '{}'; do sleep 0.1; done", go.display());
    let lint = "if grep -q TODO src/a.js; then echo 'src/a.js:2: no TODO, please'; exit 1; fi";
    write_hook(&root, "pre-commit", &format!("echo Linting; {wait}; {lint}"));
    scratch.model.on("write;", [add_file("src/a.js", "one();\n// TODO"), say("Wrote it.")]);
    scratch
        .model
        .on("no TODO, please", [edit_file("src/a.js", "// TODO", "two();"), say("Mended.")]);
    let window = Window::open(&scratch, &[&root]).await;
    finish_turn(&window, "write;", "Wrote it.").await;

    window.press("Control+Shift+g").await;
    window.type_into(MESSAGE, "Call one").await;
    window.click_button("Commit").await;
    window.wait_for((OUTPUT, "Linting")).await;
    window.click_button("Cancel").await;
    window.wait_until_gone(OUTPUT).await;
    write(go, "");
    window.click_button("Commit").await;
    window.wait_for(button("Ask Codex to fix")).await;
    let link = format!("{OUTPUT} [data-file-link]");
    window.hover((&*link, "src/a.js:2")).await;
    window.wait_for(("dialog [data-link-tooltip]", "// TODO")).await;
    window.click((&*link, "src/a.js:2")).await;
    window.wait_for((LATEST, "The commit was not made")).await;
    window.click(&*format!("{LATEST} [aria-label='Commit…']")).await;
    window.wait_for((OUTPUT, "no TODO, please")).await;
    window.click_button("Ask Codex to fix").await;
    window.wait_for(("[data-block=assistant]", "Mended.")).await;
    window.wait_until_gone(button("Stop")).await;

    window.reload().await;
    window.wait_for("textarea[aria-label=Message]").await;
    window.press("Control+Shift+g").await;
    window.wait_for((MESSAGE, "Call one")).await;
    window.click_button("Commit").await;
    window.type_into("input[type=password]", "sesame").await;
    window.press("Enter").await;
    window.wait_for((LATEST, "Call one")).await;
    assert_eq!(git(&root, &["show", "HEAD:src/a.js"]), "one();\ntwo();\n");
    assert!(git(&root, &["cat-file", "commit", "HEAD"]).contains("BEGIN SSH SIGNATURE"));
}

#[tokio::test]
async fn what_a_worktree_has_landed_is_committed_in_the_workspace_and_pushed_from_there() {
    let scratch = Scratch::new();
    let (root, remote) = (scratch.repository("app"), scratch.workspace("remote.git"));
    git(&remote, &["init", "--bare", "--initial-branch=main"]);
    git(&root, &["remote", "add", "origin", remote.to_str().unwrap()]);
    git(&root, &["push", "--set-upstream", "origin", "main"]);
    write(root.join("notes.txt"), "mine\n");
    scratch.model.on("write;", [add_file("a.txt", "landed"), say("Wrote it.")]);
    let window = Window::open(&scratch, &[&root]).await;
    window.context_click(("[role=treeitem]", "app")).await;
    window.click_button("New session in a worktree").await;
    window.type_into("input[name=setup]", "true").await;
    window.press("Enter").await;
    window.wait_for("[aria-label=Worktree]").await;
    window.wait_until_gone("dialog").await;
    finish_turn(&window, "write;", "Wrote it.").await;
    window.click_button("Apply to workspace").await;
    window.wait_for(("dialog", "landed")).await;
    window.click_button("Apply").await;
    window.wait_until_gone("dialog").await;

    window.press("Control+Shift+g").await;
    window.wait_for(("dialog button[aria-pressed=true]", "In the workspace")).await;
    window.type_into(MESSAGE, "Land it").await;
    window.click_button("Commit").await;
    window.click((&*format!("{LATEST} button"), "Push…")).await;
    window.wait_for(("dialog", "Land it")).await;
    window.click_button("Push").await;
    let pushed = || git(&remote, &["show", "--format=%s", "--name-only", "main"]);
    eventually("the push", async || pushed() == "Land it\n\na.txt\n").await;
}
