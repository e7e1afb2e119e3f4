//! A worktree of an awkward repository.

use std::path::PathBuf;

use lectern_tests::*;

#[tokio::test]
async fn a_checkout_shows_its_progress_and_its_hooks_failure_and_apply_names_what_it_refuses() {
    let scratch = Scratch::new();
    let folder = scratch.awkward_repository("app");
    let go = scratch.root().join("go");
    let wait = format!("until test -e '{}'; do sleep 0.1; done", go.display());
    let hook = format!("echo Installing packages; {wait}; echo 'npm: not found' >&2; exit 127");
    write_hook(&folder, "post-checkout", &hook);
    let window = Window::open(&scratch, &[&folder]).await;
    window.context_click(("[role=treeitem]", "app")).await;
    window.click_button("New session in a worktree").await;
    window.type_into("input[name=setup]", "true").await;
    window.press("Enter").await;
    window.wait_for(("dialog [role=status]", "Installing packages")).await;
    write(go, "");
    window.wait_for(("[data-block=notice]", "npm: not found")).await;

    let mut worktrees = scratch.lectern_home().join("data/worktrees").read_dir().unwrap();
    let root: PathBuf = worktrees.next().unwrap().unwrap().path();
    git(&root, &["rm", "--sparse", "far/old.md"]);
    write(root.join("vendor/lib/inner/README.md"), "Committed\n");
    commit_all(&root.join("vendor/lib/inner"), "Only here");
    window.click_button("Apply to workspace").await;
    window.wait_for(("[aria-label='Cannot be applied']", "far/old.md")).await;
    window.wait_for(("[aria-label='Cannot be applied']", "vendor/lib/inner")).await;
    window.click_button("Cancel").await;
    window.press("Control+Shift+w").await;
    window.wait_for(("[aria-label^='Commits in submodules']", "Only here")).await;
}

#[tokio::test]
async fn quitting_asks_during_a_set_up_which_can_be_run_again_and_waits_for_an_apply() {
    const QUESTION: &str = "dialog[aria-label='Quit Lectern?']";
    const BAR: &str = "[aria-label=Worktree]";
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let slow = SlowCheckout::of(&scratch, &folder, "ready");
    let mut window = Window::open(&scratch, &[&folder]).await;
    window.context_click(("[role=treeitem]", "app")).await;
    window.click_button("New session in a worktree").await;
    let line = "sh -c 'test -e began || { touch began; exec sleep 985; }; echo yes > ready'";
    window.type_into("input[name=setup]", line).await;
    window.press("Enter").await;
    window.wait_for((BAR, "Setting up")).await;
    let mut worktrees = scratch.lectern_home().join("data/worktrees").read_dir().unwrap();
    let root: PathBuf = worktrees.next().unwrap().unwrap().path();
    eventually("its start", async || root.join("began").exists()).await;
    window.close();
    window.wait_for((QUESTION, "Setting up its worktree")).await;
    window.close();
    window.exited().await;

    window.relaunch(&[]).await;
    window.wait_for((BAR, "The set-up did not finish.")).await;
    window.click_button("Run set-up again").await;
    window.wait_for("[data-block=command][data-state=done]").await;
    window.click_button("Apply to workspace").await;
    // The button moves when the first diff comes.
    window.wait_for(("dialog", "No lines to show")).await;
    window.click_button("Apply").await;
    slow.reached().await;
    window.click_button("Hide").await;
    window.close();
    window.wait_for((QUESTION, "Applying to the workspace")).await;
    window.close();
    slow.go_on();
    window.exited().await;
    assert_eq!(std::fs::read_to_string(folder.join("ready")).unwrap(), "yes\n");
}
