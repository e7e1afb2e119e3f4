//! From two agents' work to a pull request, without leaving the window.

use lectern_tests::*;

use crate::sessions::ROW;

const BAR: &str = "[aria-label=Worktree]";
const SCREEN: &str = "[aria-label=Terminal] .xterm-rows";
const SUM: &str = "echo $((price))";
const BOTH: &str = "echo $((price - discount + shipping))";
const TEST: &str = r#"price=100 discount=10 shipping=5
total=$(. ./total.sh)
if [ "$total" = 95 ]; then echo "passed: $total"; else echo "failed: $total"; fi
"#;

async fn work(window: &Window<'_>, branch: &str, task: &str) {
    window.press("Control+Shift+n").await;
    window.click_button("Create").await;
    window.wait_for((BAR, branch)).await;
    window.wait_until_gone("dialog").await;
    window.send(task).await;
    answered(window, &format!("{task}: done")).await;
}

async fn answered(window: &Window<'_>, answer: &str) {
    window.wait_for(("[data-block=assistant]", answer)).await;
    window.wait_until_gone(button("Stop")).await;
}

async fn run_the_tests(window: &Window<'_>, outcome: &str) {
    window.type_into(COMPOSER, "").await;
    window.press("Control+`").await;
    window.wait_until("document.activeElement.matches('[aria-label=Terminal] textarea')").await;
    window.type_text("sh test.sh").await;
    window.press("Enter").await;
    window.wait_for((SCREEN, outcome)).await;
    window.press("Control+`").await;
    window.wait_until_gone(SCREEN).await;
}

async fn confirm(window: &Window<'_>, name: &str) {
    window.click(("dialog footer button:enabled", name)).await;
}

async fn apply(window: &Window<'_>, line: &str) {
    window.click_button("Apply to workspace").await;
    window.wait_for(("dialog [aria-label=Diff]", line)).await;
    confirm(window, "Apply").await;
    window.wait_for((BAR, "Landed in the workspace")).await;
    window.wait_until_gone("dialog").await;
}

#[tokio::test]
async fn two_agents_change_one_line_and_both_changes_end_up_in_a_pull_request() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    write(folder.join("total.sh"), format!("{SUM}\n"));
    write(folder.join("test.sh"), TEST);
    commit_all(&folder, "Add the total");
    let forge = Forge::start(&scratch, &folder);
    for (task, line) in [
        ("Take off the discount", "echo $((price - discount))"),
        ("Add the shipping", "echo $((price + shipping))"),
    ] {
        scratch.model.on(task, [edit_file("total.sh", SUM, line), say(format!("{task}: done"))]);
    }
    let combine = command(format!("echo '{BOTH}' > total.sh"));
    scratch.model.on("Resolve the conflicts", [combine, say("Combined.")]);
    let drafted = "Complete the total\n\nIt now has the discount and the shipping.";
    scratch.model.on("Write the title and the description", [say(drafted)]);
    forge.check("test", "success", "");

    let window = Window::open(&scratch, &[&folder]).await;
    window.click("[data-branch]").await;
    window.click_button("Switch or create a branch…").await;
    window.type_into("[aria-label=Branch]", "total").await;
    window.press("Enter").await;
    window.wait_for(button("Branch total")).await;
    window.wait_until_gone("dialog").await;

    work(&window, "lectern/1", "Take off the discount").await;
    work(&window, "lectern/2", "Add the shipping").await;
    run_the_tests(&window, "failed: 105").await;

    window.click((ROW, "Take off the discount")).await;
    window.wait_for((BAR, "lectern/1")).await;
    apply(&window, "price - discount").await;
    window.click((ROW, "Add the shipping")).await;
    window.wait_for((BAR, "Conflicts with the workspace")).await;
    window.click_button("Apply to workspace").await;
    confirm(&window, "Update from workspace").await;
    window.click_button("Update").await;
    confirm(&window, "Resolve with Codex").await;
    answered(&window, "Combined.").await;
    window.wait_for((BAR, "Conflicts settled")).await;
    run_the_tests(&window, "passed: 95").await;
    apply(&window, "discount + shipping").await;

    window.press("Control+Shift+g").await;
    window.wait_for(("[aria-pressed=true]", "In the workspace")).await;
    window.click_button("Landed").await;
    window.type_into("textarea[aria-label='Commit message']", "Complete the total").await;
    window.click_button("Commit").await;
    window.wait_for(("[aria-label='Latest commit']", "to total")).await;

    window.click_button("Push…").await;
    window.wait_for_text("Creates origin/total, with 1 commit.").await;
    window.click_button("Push").await;
    window.click_button("Pull request…").await;
    window.wait_for(("[aria-label=Description]", "the discount and the shipping")).await;
    window.click_button("Create").await;
    window.wait_for("[data-pull-request=passed]").await;

    let [request] = &forge.pull_requests()[..] else { panic!("there is one request") };
    let names = [&request["title"], &request["head"]["ref"], &request["base"]["ref"]];
    assert_eq!(names, ["Complete the total", "total", "main"]);
    assert_eq!(git(&forge.bare, &["show", "total:total.sh"]).trim(), BOTH);
    assert_eq!(git(&forge.bare, &["log", "-1", "--format=%s", "main"]), "Add the total\n");
    assert_eq!(git(&folder, &["status", "--short"]), "");
}
