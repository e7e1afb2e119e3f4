//! Codex's own threads, branching and worktrees, in the window.

use lectern_codex::{Choices, Codex, Message};
use lectern_tests::*;

use crate::sessions::{ROW, TAB};

const HINDERED: &str = "[aria-label='This session cannot go on']";
const UNREAD: &str = "[aria-label='The thread could not be read']";

async fn turn(window: &Window<'_>, message: &str, answer: &str) {
    window.send(message).await;
    window.wait_for(("[data-block=assistant]", answer)).await;
    window.wait_until_gone(button("Stop")).await;
}

#[tokio::test]
async fn a_held_thread_from_the_terminal_is_read_forked_and_deleted() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("outside", [say("Early."), command("true"), hold(&gate)]);
    let folder = scratch.workspace("app");
    let _outside = scratch.exec_command(&folder, None, "outside").spawn().unwrap();
    eventually("the turn's middle", async || scratch.model.requests().len() == 2).await;
    let window = Window::open(&scratch, &[&folder]).await;
    window.click((ROW, "outside")).await;
    window.wait_for((HINDERED, "Another program")).await;
    window.wait_for_text("Early.").await;
    window.wait_until_gone(COMPOSER).await;
    window.click_button("Fork session").await;
    window.wait_for_text("Forked from").await;
    turn(&window, "mine", "echo: mine").await;

    window.context_click((ROW, "(fork)")).await;
    window.click_button("Delete from Lectern").await;
    window.click_button("Delete").await;
    window.wait_until_gone((ROW, "(fork)")).await;
    window.reload().await;
    window.wait_for_count((ROW, "outside"), 1).await;
}

#[tokio::test]
async fn tabs_are_moved_and_reopened_and_a_session_is_pinned() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    turn(&window, "one", "echo: one").await;
    window.click_button("New session").await;
    window.wait_until_gone("[data-block=user]").await;
    turn(&window, "two", "echo: two").await;
    let order = async |target, wanted: &[&str]| {
        let title = |text: &String| text.trim().lines().next().unwrap_or_default().to_owned();
        let is_met = async || window.texts(target).await.iter().map(title).eq(wanted.to_vec());
        window.wait(&format!("the order {wanted:?}"), is_met).await;
    };
    window.press("Control+Shift+PageUp").await;
    order(TAB, &["two", "one"]).await;
    window.press("Control+w").await;
    order(TAB, &["one"]).await;
    window.press("Control+Shift+t").await;
    order(TAB, &["one", "two"]).await;
    window.drag((TAB, "two"), (ROW, "app")).await;
    order(TAB, &["two", "one"]).await;
    window.context_click((ROW, "one")).await;
    window.click_button("Pin session").await;
    order(ROW, &["app", "one", "two"]).await;
}

#[tokio::test]
async fn an_edited_message_undoes_the_files_and_keeps_the_original() {
    let scratch = Scratch::new();
    scratch.model.on("make", [add_file("made.txt", "made\n"), say("Made.")]);
    let folder = scratch.repository("app");
    let window = Window::open(&scratch, &[&folder]).await;
    turn(&window, "hello", "echo: hello").await;
    turn(&window, "make", "Made.").await;
    window
        .script("[...document.querySelectorAll('[aria-label=\"Edit message\"]')].pop().click()")
        .await;
    window.click(("dialog label", "Undo the files too")).await;
    window.click("dialog textarea").await;
    window.press("Control+a").await;
    window.type_text("x").await;
    window.press("Control+z").await;
    window.wait_for(("dialog textarea", "make")).await;
    window.press("Control+a").await;
    window.type_text("edited").await;
    window.press("Enter").await;
    window.click_button("Confirm undo").await;
    window.wait_for_text("echo: edited").await;
    assert_eq!(scratch.model.request("edited").await.messages("user"), ["hello", "edited"]);
    assert!(!folder.join("made.txt").exists());

    // The original's tab goes last.
    window.wait_for_count(TAB, 1).await;
    window.click("[data-block=notice] button").await;
    window.wait_for(("[data-block=assistant]", "Made.")).await;
    window.click_button("Send again").await;
    window.click_button("Retry").await;
    window.wait("the retry", async || scratch.model.requests().len() == 5).await;
    assert_eq!(scratch.model.requests()[4].messages("user"), ["hello"]);
}

#[tokio::test]
async fn a_worktree_is_made_applied_and_removed() {
    let scratch = Scratch::new();
    scratch.model.on("retitle", [edit_file("README.md", "# app", "# App"), say("Retitled.")]);
    let folder = scratch.repository("app");
    let window = Window::open(&scratch, &[&folder]).await;
    window.context_click((ROW, "app")).await;
    window.click_button("New session in a worktree").await;
    window.type_into("input[name=setup]", "git status").await;
    window.press("Enter").await;
    window.click("[data-state=done] [aria-label='Show the output']").await;
    window.wait_for(("[data-block=command]", "On branch lectern/1")).await;
    turn(&window, "retitle", "Retitled.").await;

    window.click_button("Apply to workspace").await;
    window.wait_for(("dialog [aria-label=Diff]", "# App")).await;
    window.click_button("Apply").await;
    window.wait_for_text("Applied 1 file").await;
    assert_eq!(std::fs::read_to_string(folder.join("README.md")).unwrap(), "# App\n");

    window.wait_until_gone("dialog").await;
    window.press("Control+Shift+w").await;
    window.wait_for(("[aria-label='Uncommitted changes']", "README.md")).await;
    window.click_button("Remove worktree").await;
    window.click((ROW, "Closed")).await;
    window.click((ROW, "retitle")).await;
    window.wait_for((HINDERED, "worktree is gone")).await;
    assert_eq!(git(&folder, &["worktree", "list"]).lines().count(), 1);
}

#[tokio::test]
async fn older_threads_come_a_page_at_a_time() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let codex = Codex::spawn(scratch.launch(&folder), drop).await.unwrap();
    for number in 1..=52 {
        let thread = codex.start_thread(&Default::default()).await.unwrap();
        let message = Message { text: format!("topic {number:02}"), ..Message::default() };
        codex.start_turn(&thread.id, &message, &Choices::default()).await.unwrap();
        scratch.model.request(&message.text).await;
    }
    codex.shutdown().await;

    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for((ROW, "topic 52")).await;
    window.press("Control+Shift+s").await;
    window.wait_for("[role=tree]:focus").await;
    window.press("End").await;
    window.wait_for((ROW, "Show older threads")).await;
    assert!(window.texts((ROW, "topic 01")).await.is_empty());
    window.press("Enter").await;
    window.wait_for((ROW, "topic 01")).await;
    window.press("Enter").await;
    window.wait_for(("[data-block=user]", "topic 02")).await;
    assert!(window.texts((ROW, "Show older threads")).await.is_empty());
}

#[tokio::test]
async fn a_slow_checkout_shows_its_progress_and_its_failure_after_its_dialog_is_closed() {
    let scratch = Scratch::new();
    let (folder, released) = (scratch.repository("app"), scratch.root().join("released"));
    let filter = format!("until test -e {}; do sleep 0.1; done; false", released.display());
    git(&folder, &["config", "filter.slow.smudge", &filter]);
    git(&folder, &["config", "filter.slow.clean", "cat"]);
    git(&folder, &["config", "filter.slow.required", "true"]);
    write(folder.join(".git/info/attributes"), "* filter=slow\n");
    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for(COMPOSER).await;
    window.press("Control+Shift+n").await;
    window.click_button("Create").await;
    window.wait_for(("dialog [role=status]", "Checking out…")).await;
    window.click_button("Close").await;
    window.wait_for((".toast", "Checking out…")).await;
    write(released, "");
    window.wait_for((".toast", "filter")).await;
    window.wait_until_gone((".toast", "Checking out…")).await;
}

#[tokio::test]
async fn a_thread_whose_history_is_slow_to_come_says_so() {
    let scratch = Scratch::new();
    let (folder, released) = (scratch.workspace("app"), scratch.root().join("released"));
    scratch.exec(&folder, None, "outside").await;
    let script = r#"while IFS= read -r line; do
        case $line in *thread/read*|*thread/turns*) until test -e "$0"; do sleep 0.1; done;; esac
        printf '%s\n' "$line"
    done | "$1" app-server"#;
    let args = ["-c", script, released.to_str().unwrap(), &scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    let window = Window::open(&scratch, &[&folder]).await;
    window.click((ROW, "outside")).await;
    window.wait_for(("h2", "Reading the thread…")).await;
    write(released, "");
    window.wait_for(("[data-block=assistant]", "echo: outside")).await;
    window.wait_until_gone(("h2", "Reading the thread…")).await;
}

#[tokio::test]
async fn a_cancelled_checkout_leaves_no_process_folder_or_branch() {
    let scratch = Scratch::new();
    let (folder, noted) = (scratch.repository("app"), scratch.root().join("pid"));
    let filter = format!("echo $$ > {}; exec sleep 600", noted.display());
    git(&folder, &["config", "filter.slow.smudge", &filter]);
    write(folder.join(".git/info/attributes"), "* filter=slow\n");
    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for(COMPOSER).await;
    for is_from_dialog in [true, false] {
        write(&noted, "");
        window.press("Control+Shift+n").await;
        window.click_button("Create").await;
        let read = async || std::fs::read_to_string(&noted).unwrap().trim().parse::<u32>().ok();
        let filter = eventually("the filter", read).await;
        if !is_from_dialog {
            window.click_button("Close").await;
            window.wait_for((".toast", "Checking out…")).await;
        }
        window.click_button("Cancel").await;
        window.wait_for((".toast", "Cancelled.")).await;
        window.click_button("Dismiss").await;
        eventually("the filter's end", async || !is_running(filter)).await;
        assert_eq!(git(&folder, &["worktree", "list"]).lines().count(), 1);
        assert_eq!(git(&folder, &["branch", "--list", "lectern/*"]), "");
        assert_eq!(scratch.lectern_home().join("data/worktrees").read_dir().unwrap().count(), 0);
        assert_eq!(window.texts(TAB).await.len(), 1);
    }
}

#[tokio::test]
async fn a_thread_that_cannot_be_read_says_why_and_is_read_on_retry() {
    let scratch = Scratch::new();
    let (folder, mended) = (scratch.workspace("app"), scratch.root().join("mended"));
    scratch.exec(&folder, None, "outside").await;
    let script = r#"while IFS= read -r line; do
        case $line in *thread/read*|*thread/turns*)
            test -e "$0" || line=$(printf '%s' "$line" | sed s/threadId/spoilt/);;
        esac
        printf '%s\n' "$line"
    done | "$1" app-server"#;
    let args = ["-c", script, mended.to_str().unwrap(), &scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    let window = Window::open(&scratch, &[&folder]).await;
    window.click((ROW, "outside")).await;
    window.wait_for((UNREAD, "threadId")).await;
    assert!(window.texts(("h2", "Reading the thread…")).await.is_empty());
    // Showing the session reads it too. A try of our own ends after that one, and fails alike.
    let retry = "{ name: 'retry_import', args: { session: 2 } }";
    window.script(&format!("await __TAURI_INTERNALS__.invoke('call', {retry})")).await;
    write(mended, "");
    window.click_button("Retry").await;
    window.wait_for(("[data-block=assistant]", "echo: outside")).await;
    window.wait_until_gone(UNREAD).await;
}
