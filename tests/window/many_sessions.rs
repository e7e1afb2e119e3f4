//! Starting sessions, telling them apart, and answering one without opening it.

use lectern_tests::*;

use crate::sessions::{ROW, TAB};

const ACTIVE_TAB: &str = "[aria-label='Open sessions'] [aria-selected=true]";
const CALL: &str = "[aria-label='Needs you'] li";

async fn turn(window: &Window<'_>, message: &str, answer: &str) {
    window.send(message).await;
    window.wait_for(("[data-block=assistant]", answer)).await;
    window.wait_until_gone(button("Stop")).await;
}

async fn start_session(window: &Window<'_>) {
    window.press("Control+n").await;
    window.wait_for((ACTIVE_TAB, "Untitled")).await;
}

#[tokio::test]
async fn a_task_starts_in_a_worktree_and_its_tab_and_row_tell_it_apart() {
    const TASK: &str = "Please can you add the totals";
    let scratch = Scratch::new();
    let (folder, log) = (scratch.repository("app"), scratch.root().join("ci.log"));
    let opened = scratch.root().join("opened");
    let editor = format!("sh -c 'echo \"$0\" > {}' {{file}}", opened.display());
    scratch.set("file_open_editor", "custom").set("file_open_custom_command", editor);
    scratch.model.on("totals", [add_file("totals.txt", "1\n2\n"), say("Added.")]);
    scratch.model.on("Suggest a title", [say("Basket sums")]);
    write(&log, "red");
    let window = Window::open(&scratch, &[&folder]).await;
    turn(&window, TASK, "Added.").await;
    window.wait_for((ROW, "main")).await;
    let row = window.wait_for((ROW, "+2")).await;
    assert!(row.contains("Add the totals") && !row.contains("Please"), "{row}");

    // The empty session is used again, until it has a draft.
    start_session(&window).await;
    window.press("Control+1").await;
    window.wait_for((ACTIVE_TAB, "Add the totals")).await;
    start_session(&window).await;
    assert_eq!(window.texts(TAB).await.len(), 2);
    window.type_into(COMPOSER, TASK).await;
    window.press("Control+n").await;
    window.wait_for_count(TAB, 3).await;
    window.press("Control+2").await;
    window.wait_for((COMPOSER, TASK)).await;

    window.click_button("New worktree").await;
    window.wait_for_text("From main").await;
    window.click_button("Attach files").await;
    window.choose_file("Attach files", &log).await;
    window.wait_for((COMPOSER, "[Attached: ci.log]")).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Send").await;
    window.wait_for(("[aria-label=Worktree]", "lectern/add-totals")).await;
    window.wait_for(("[data-block=assistant]", "Added.")).await;
    let sent = scratch.model.request("ci.log").await.prompt();
    let copy = sent.split_once("read at ").unwrap().1.trim_end_matches(']');
    window.wait_for_count(ROW, 4).await;
    assert_eq!(std::fs::read_to_string(copy).unwrap(), "red");
    assert!(window.wait_for_count(TAB, 3).await[1].contains("add-totals"));
    window.wait_for(&*format!("{ROW} [aria-label='In a worktree']")).await;

    window.context_click(ACTIVE_TAB).await;
    window.click_button("Open folder in editor").await;
    let read = || std::fs::read_to_string(&opened).ok().filter(|it| it.ends_with('\n'));
    let root = window.wait("the editor", async || read()).await;
    assert_eq!(git(root.trim().as_ref(), &["branch", "--show-current"]), "lectern/add-totals\n");
    window.context_click(ACTIVE_TAB).await;
    window.click_button("Copy folder path").await;
    window.wait_for_text(&format!("Copied {}", root.trim())).await;
    window.context_click(ACTIVE_TAB).await;
    window.click_button("Suggest a title").await;
    window.wait_for((ROW, "Basket sums")).await;
}

#[tokio::test]
async fn the_choice_of_a_worktree_outlasts_a_title_and_a_reload() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.repository("app")]).await;
    window.click_button("New worktree").await;
    window.wait_for_text("From main").await;
    window.context_click(ACTIVE_TAB).await;
    window.click_button("Rename").await;
    window.type_into("input[aria-label='Session title']", "Sums").await;
    window.press("Enter").await;
    window.wait_for((ACTIVE_TAB, "Sums")).await;
    window.reload().await;
    window.wait_for_text("From main").await;
    turn(&window, "add the totals", "echo: add the totals").await;
    window.wait_for(("[aria-label=Worktree]", "lectern/add-totals")).await;
    window.wait_for((ACTIVE_TAB, "Sums")).await;
    window.wait_for_count(ROW, 2).await;
}

#[tokio::test]
async fn the_attention_list_says_what_is_asked_and_takes_a_simple_answer() {
    let scratch = Scratch::new();
    let made = scratch.root().join("made");
    let touch =
        |name: &str| escalated_command(format!("touch {}{name}", made.display()), "To see.");
    scratch.model.on("twice", [touch(""), touch("-too"), say("Both answered.")]);
    scratch.model.on("long", [escalated_command(format!("echo {}", "a ".repeat(200)), "Why not")]);
    scratch.model.on("choose", [ask("Which colour?", &[("Red", "Warm"), ("Blue", "Cold")])]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    for message in ["twice", "long", "choose"] {
        window.send(message).await;
        window.wait_for("[data-block=approval][data-state=waiting]").await;
        start_session(&window).await;
    }
    window.press("Control+Shift+a").await;
    window.wait_for((CALL, "Which colour?")).await;
    window.wait_for((CALL, "echo a a a")).await;
    let simple = window.wait_for((CALL, "touch /")).await;
    assert!(simple.contains("asks to run a command") && simple.contains("To see."), "{simple}");
    assert_eq!(window.texts(button("Approve")).await.len(), 1);
    assert_eq!(window.accessibility_faults().await, [""; 0]);

    window.click_button("Approve").await;
    window.wait_for((CALL, "made-too")).await;
    window.click_button("Decline").await;
    window.wait_for((CALL, "Finished")).await;
    assert!(made.exists() && !scratch.root().join("made-too").exists());
    window.wait_for((ACTIVE_TAB, "Untitled")).await;
}

#[tokio::test]
async fn a_search_hit_leaves_a_session_closed_and_a_restart_keeps_the_tree() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[&scratch.workspace("one")]).await;
    turn(&window, "feed the tapir", "echo: feed").await;
    for name in ["two", "three"] {
        assert!(window.cli(&[scratch.workspace(name).to_str().unwrap()]).await.status.success());
        window.wait_for_text(&format!("What shall we do in {name}?")).await;
    }
    window.context_click((TAB, "tapir")).await;
    window.click_button("Close session").await;
    window.wait_for((ROW, "Closed (1)")).await;
    window.wait_until_gone((TAB, "tapir")).await;

    window.press("Control+Shift+f").await;
    window.type_into("[aria-label='Search for']", "echo").await;
    window.click(("[role=option]", "echo")).await;
    window.wait_for("[aria-label='Closed session']").await;
    window.click((TAB, "Untitled")).await;
    window.wait_until_gone("[aria-label='Closed session']").await;
    window.click((TAB, "tapir")).await;
    window.wait_for("[aria-label='Closed session']").await;
    window.wait_for((ROW, "Closed (1)")).await;
    turn(&window, "again", "echo: again").await;
    window.wait_until_gone((ROW, "Closed")).await;

    window.click("#workspace-1 .twisty").await;
    window.click("#workspace-3 .twisty").await;
    let expanded = format!("{ROW}[aria-expanded=true]");
    window.wait_for_count(&*expanded, 1).await;
    window.quit().await;
    window.relaunch(&[]).await;
    window.wait_for_count(&*format!("{ROW}[aria-expanded=false]"), 2).await;
    window.wait_for((&*expanded, "two")).await;
}
