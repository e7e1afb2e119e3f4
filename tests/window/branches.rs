//! The branch in the status line, push and pull, and a pull request through the real `gh`.

use lectern_tests::*;

const BRANCH: &str = "[data-branch]";

async fn choose(window: &Window<'_>, item: &str) {
    window.click(BRANCH).await;
    window.click_button(item).await;
}

async fn wait_for_branch(window: &Window<'_>, label: &str) {
    window.wait_for(button(&format!("Branch {label}"))).await;
}

async fn audit(window: &Window<'_>) {
    assert_eq!(window.accessibility_faults().await, [""; 0]);
}

#[tokio::test]
async fn a_branch_is_created_pushed_and_proposed_and_what_the_forge_says_reaches_the_agent() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let forge = Forge::start(&scratch, &folder);
    let drafted = "Round the total once\n\nEach line was rounded, so a basket could be a cent off.";
    scratch.model.on("description of a pull request", [say(drafted)]);
    let window = Window::open(&scratch, &[&folder]).await;
    wait_for_branch(&window, "main").await;
    write(folder.join("src/total.js"), "export const total = 1;\n");
    wait_for_branch(&window, "main, 1 uncommitted file").await;

    choose(&window, "Switch or create a branch…").await;
    window.type_into("[aria-label=Branch]", "fix/total").await;
    window.wait_for(("[role=option]", "Create fix/total")).await;
    audit(&window).await;
    window.press("Enter").await;
    wait_for_branch(&window, "fix/total, 1 uncommitted file").await;
    window.wait_until_gone("dialog").await;
    commit_all(&folder, "Round the total once");
    wait_for_branch(&window, "fix/total, 1 commit not pushed").await;

    // The hook asks as ssh would for a key's passphrase.
    let hook = r#"test "$("$SSH_ASKPASS" "Enter passphrase for key 'id_ed25519':")" = sesame ||
        { echo 'src/total.js:1: not allowed'; exit 1; }"#;
    write_hook(&folder, "pre-push", hook);
    choose(&window, "Push…").await;
    window.wait_for_text("Creates origin/fix/total, with 1 commit.").await;
    window.click_button("Push").await;
    window.type_into("[type=password]", "wrong").await;
    audit(&window).await;
    window.press("Enter").await;
    window.wait_for(("dialog [data-file-link]", "src/total.js:1")).await;
    window.wait_for(button("Ask Codex to fix")).await;
    audit(&window).await;
    window.click_button("Push").await;
    window.type_into("[type=password]", "sesame").await;
    window.press("Enter").await;
    window.wait_for_text("Pushed 1 commit to origin/fix/total.").await;

    window.click_button("Pull request…").await;
    window.wait_for(("[aria-label=Description]", "a cent off")).await;
    window.type_into("[aria-label=Description]", " My note.").await;
    window.click_button("Write with Codex").await;
    window.wait_for(button("Restore mine")).await;
    window.click_button("Restore mine").await;
    window.wait_for(("[aria-label=Description]", "My note.")).await;
    audit(&window).await;
    forge.check("lint", "success", "");
    forge.check("test", "failure", "expected 2, got 1");
    forge.comment("src/total.js", 1, "Please name this constant.", false);
    window.click_button("Create").await;
    window.wait_for_text("Please name this constant.").await;
    assert_eq!(forge.pull_requests()[0]["title"], "Round the total once");
    window.wait_for_text("1 check failed").await;
    audit(&window).await;
    window.click_button("Send the failures to Codex").await;
    assert!(scratch.model.request("These checks").await.prompt().contains("expected 2, got 1"));
    window.wait_until_gone("dialog").await;
    window.wait_for(("[data-block=assistant]", "These checks")).await;

    forge.check("test", "success", "");
    window.click("[data-pull-request]").await;
    window.wait_for("[data-pull-request=passed]").await;
    window.click_button("Send the comments to Codex").await;
    scratch.model.request("reviewer: Please name this constant.").await;
    window.wait_until_gone("dialog").await;
    forge.fail(Some("/pulls"));
    window.click("[data-pull-request]").await;
    window.wait_for("[data-pull-request=unknown]").await;
}

#[tokio::test]
async fn a_refused_push_offers_to_pull_and_forces_only_after_asking() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let forge = Forge::start(&scratch, &folder);
    let theirs = scratch.workspace("theirs");
    git(&theirs, &["clone", forge.bare.to_str().unwrap(), "."]);
    write(theirs.join("README.md"), "theirs\n");
    commit_all(&theirs, "Describe the basket");
    git(&theirs, &["push"]);
    write(folder.join("README.md"), "mine\n");
    let mine = commit_all(&folder, "Describe the shop");
    let window = Window::open(&scratch, &[&folder]).await;

    choose(&window, "Push…").await;
    window.click_button("Push").await;
    window.wait_for(("[aria-label='Commits to pull']", "Describe the basket")).await;
    wait_for_branch(&window, "main, 1 commit ahead of origin/main, 1 commit behind origin/main")
        .await;
    window.click_button("Pull").await;
    window.wait_for(button("Rebase")).await;
    window.click_button("Merge").await;
    window.wait_for(("[aria-label=Conflicts]", "README.md")).await;
    window.wait_for((BRANCH, "1 conflict")).await;
    audit(&window).await;
    window.click_button("Abort the merge…").await;
    window.click_button("Abort the merge").await;
    window.wait_until_gone("dialog").await;

    choose(&window, "Push…").await;
    window.click_button("Force push…").await;
    window.wait_for(("[aria-label='Commits to remove']", "Describe the basket")).await;
    window.click_button("Force push").await;
    wait_for_branch(&window, "main").await;
    assert_eq!(git(&forge.bare, &["rev-parse", "main"]).trim(), mine);
}
