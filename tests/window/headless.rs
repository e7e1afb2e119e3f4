//! Sessions that were run with no window, in the window.

use lectern_tests::*;

use crate::sessions::ROW;

#[tokio::test]
async fn a_run_shows_in_the_window_with_its_undo_and_can_be_approved_there() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let edit = edit_file("README.md", "# app", "# shop");
    scratch.model.on("fix the test", [edit, say("It passes now.")]);
    scratch.model.on("publish", [escalated_command("touch published", "It needs the network")]);
    for args in [&["run", "fix the test"][..], &["undo", "1", "--yes"]] {
        let output = scratch.host(args).current_dir(&root).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    let window = Window::open(&scratch, &[]).await;
    window.click((ROW, "fix the test")).await;
    window.wait_for(("[data-block=assistant]", "It passes now.")).await;
    window.wait_for(("[data-block=notice]", "Undid changes to 1 file")).await;
    window.wait_for(button("Redo")).await;

    let mut run = tokio::process::Command::from(scratch.cli(&["run", "publish"]));
    let run = tokio::spawn(run.current_dir(&root).stdin(std::process::Stdio::null()).output());
    window.click((ROW, "publish")).await;
    window.click_button("Approve").await;
    let output = run.await.unwrap().unwrap();
    assert!(output.status.success() && root.join("published").exists(), "{output:?}");
}
