//! Two agents change the same lines in two worktrees, and both are brought together.

use std::fs::read_to_string;
use std::path::Path;

use lectern_tests::*;

use crate::sessions::ROW;

const BAR: &str = "[aria-label=Worktree]";
const CART: &str = "src/cart.js";
const CODE: &str = "export function total(items) {
  const sum = items.reduce((all, item) => all + item.price, 0);
  return sum;
}

export function isEmpty(items) {
  return items.length === 0;
}

export const CURRENCY = 'USD';
";
const SUM: &str = "  return sum;";

fn stage(scratch: &Scratch, folder: &Path) {
    git(folder, &["config", "user.name", "The User"]);
    git(folder, &["config", "user.email", "user@example.com"]);
    write(folder.join(CART), CODE);
    commit_all(folder, "Add the cart");
    for (task, sum, currency) in [
        ("Round the total", "  return Math.round(sum);", "EUR"),
        ("Add the tax", "  return sum * 1.2;", "GBP"),
    ] {
        let code = CODE.replace(SUM, sum).replace("USD", currency);
        let notes = add_file(&format!("src/{currency}.md"), &format!("{task}.\n"));
        let edit = command(format!("cat > {CART} <<'END'\n{code}END"));
        scratch.model.on(task, [edit, notes, say(format!("{currency} it is."))]);
    }
}

async fn work(window: &Window<'_>, branch: &str, task: &str, answer: &str) {
    window.wait_for(COMPOSER).await;
    window.press("Control+Shift+n").await;
    window.click_button("Create").await;
    window.wait_for((BAR, branch)).await;
    window.wait_until_gone("dialog").await;
    window.send(task).await;
    window.wait_for(("[data-block=assistant]", answer)).await;
    window.wait_until_gone(button("Stop")).await;
}

/// Through the palette, which stays put while the bar's buttons come and go.
async fn run(window: &Window<'_>, action: &str) {
    window.wait_until_gone("dialog").await;
    window.press("Control+k").await;
    window.wait_for("dialog input").await;
    window.type_text(action).await;
    window.click(("dialog [role=option]", action)).await;
}

async fn press(window: &Window<'_>, name: &str) {
    window.click(("dialog footer button:enabled", name)).await;
}

async fn audit(window: &Window<'_>) {
    assert_eq!(window.accessibility_faults().await, [""; 0]);
}

#[tokio::test]
async fn two_worktrees_that_conflict_are_marked_settled_landed_and_cleaned_up() {
    let scratch = Scratch::new();
    let folder = scratch.awkward_repository("shop");
    stage(&scratch, &folder);
    let both = "  return Math.round(sum * 1.2);";
    let combine = format!("sed -i '/^<<<<<<</,/^>>>>>>>/c\\{both}' {CART}");
    scratch.model.on("Resolve the conflicts", [command(combine), say("Combined.")]);
    let window = Window::open(&scratch, &[&folder]).await;
    work(&window, "lectern/1", "Round the total", "EUR").await;
    work(&window, "lectern/2", "Add the tax", "GBP").await;
    window.wait_for((BAR, "Conflicts with “Round the total” in cart.js")).await;

    window.click((ROW, "Round the total")).await;
    window.wait_for((BAR, "lectern/1")).await;
    run(&window, "Apply to workspace").await;
    window.wait_for(("[data-path='src/cart.js'] [aria-label=Diff]", "Math.round")).await;
    window.wait_for(("[data-path='src/EUR.md'] [aria-label=Diff]", "Round the total.")).await;
    press(&window, "Apply").await;
    window.wait_for((BAR, "Landed in the workspace")).await;

    window.click((ROW, "Add the tax")).await;
    window.wait_for((BAR, "Conflicts with the workspace")).await;
    window.click_button("Apply to workspace").await;
    window.wait_for(("dialog [aria-label=Conflicts]", CART)).await;
    press(&window, "Update from workspace").await;
    window.wait_for(("dialog [aria-label=Diff]", "Round the total.")).await;
    press(&window, "Update").await;
    window.wait_for(("dialog [aria-label='This worktree']", "sum * 1.2")).await;
    window.wait_for(("dialog [aria-label='The workspace']", "Math.round(sum)")).await;
    audit(&window).await;
    window.click(("dialog [aria-label='Conflict at line 16'] button", "Take this")).await;
    window.wait_for_count("dialog [aria-label^='Conflict at']", 1).await;
    press(&window, "Resolve with Codex").await;
    window.wait_for(("[data-block=assistant]", "Combined.")).await;
    window.wait_until_gone(button("Stop")).await;
    window.wait_for((BAR, "Conflicts settled")).await;

    run(&window, "Land as one commit").await;
    window.wait_for(("dialog [aria-label='Committed whole']", CART)).await;
    audit(&window).await;
    press(&window, "Apply").await;
    window.wait_for((BAR, "Landed on main")).await;
    let landed = CODE.replace(SUM, both).replace("USD", "EUR");
    assert_eq!(git(&folder, &["show", &format!("HEAD:{CART}")]), landed);
    assert_eq!(git(&folder, &["log", "-1", "--format=%s"]), "Add the tax\n");

    window.click_button("Undo landing or update…").await;
    window.wait_for(("dialog [aria-label=Commits]", "Add the tax")).await;
    press(&window, "Confirm undo").await;
    window.wait_for_text("Undid the landing").await;
    assert_eq!(git(&folder, &["log", "-1", "--format=%s"]), "Add the cart\n");

    run(&window, "Worktrees").await;
    window.wait_for(("dialog li", "loses 2 changed files")).await;
    window.wait_for(("dialog", "in all")).await;
    audit(&window).await;
    window.press("Escape").await;
    run(&window, "Apply to workspace").await;
    press(&window, "Apply").await;
    window.wait_for((BAR, "Landed in the workspace")).await;
    window.click_button("Clean up…").await;
    window.wait_for(("dialog", "all of which the workspace has")).await;
    press(&window, "Remove worktree").await;
    window.wait_for((ROW, "Closed")).await;
    assert_eq!(read_to_string(folder.join(CART)).unwrap(), landed);
    assert_eq!(git(&folder, &["worktree", "list"]).lines().count(), 2);
}

#[tokio::test]
async fn conflicts_are_settled_outside_or_whole_and_a_failing_hook_keeps_the_message() {
    let scratch = Scratch::new();
    let folder = scratch.repository("shop");
    stage(&scratch, &folder);
    let window = Window::open(&scratch, &[&folder]).await;
    work(&window, "lectern/1", "Add the tax", "GBP").await;
    let mut worktrees = scratch.lectern_home().join("data/worktrees").read_dir().unwrap();
    let root = worktrees.next().unwrap().unwrap().path();
    write(root.join("README.md"), "# The shop\n");
    commit_all(&root, "Tax the cart");
    write(folder.join(CART), CODE.replace("USD", "CHF"));
    std::fs::remove_file(folder.join("README.md")).unwrap();
    commit_all(&folder, "Move abroad");

    run(&window, "Update from workspace").await;
    press(&window, "Update").await;
    window.wait_for(("dialog [aria-label='The workspace']", "CHF")).await;
    window.wait_for(("[data-path='README.md']", "the workspace deleted or moved it")).await;
    window.click_button("Keep the worktree’s").await;
    window.wait_for(("[data-path='README.md']", "Settled")).await;
    write(root.join(CART), CODE.replace("USD", "JPY"));
    window.wait_for(("dialog", "All conflicts are settled")).await;
    press(&window, "Apply to workspace").await;

    write_hook(&folder, "pre-commit", "echo 'src/cart.js:10: unknown currency'; exit 1");
    window.click(("dialog label", "As one commit")).await;
    window.wait_for(("dialog", "One commit on main")).await;
    window.type_into("dialog textarea", "Yen. ").await;
    window.press("Escape").await;
    window.wait_until_gone("dialog").await;
    run(&window, "Land as one commit").await;
    window.wait_for(("dialog", "One commit on main")).await;
    window.click(("dialog button:enabled", "Write a message")).await;
    window.wait_for(button("Restore mine")).await;
    window.click_button("Restore mine").await;
    window.wait_for(("dialog textarea", "Yen.")).await;
    press(&window, "Apply").await;
    window.wait_for(("dialog [data-file-link]", "src/cart.js:10")).await;
    window.wait_for(button("Ask Codex to fix")).await;
    window.press("Escape").await;
    run(&window, "Land as one commit").await;
    window.wait_until("document.querySelector('dialog textarea')?.value.includes('Yen.')").await;
    window.wait_for(("dialog", "One commit on main")).await;
    window.click(("dialog label", "Keeping the commits")).await;
    window.wait_for(("dialog [aria-label=Commits]", "Tax the cart")).await;
    press(&window, "Apply").await;
    window.wait_for_text("Landed 1 commit on main").await;
    assert!(git(&folder, &["show", &format!("HEAD:{CART}")]).contains("JPY"));
    assert_eq!(git(&folder, &["status", "--short"]), "");
}
