//! A block whose file the store has lost.

use lectern_tests::*;

const ANSWER: &str = "[data-block=assistant]";

#[tokio::test]
async fn a_lost_answer_says_so_and_comes_back_once_codex_runs() {
    let scratch = Scratch::new();
    scratch.model.on("explain", [say("A sentence. ".repeat(400) + "The end.")]);
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("explain").await;
    window.wait_for((ANSWER, "The end.")).await;
    window.wait_until_gone(button("Stop")).await;
    window.quit().await;
    std::fs::remove_dir_all(scratch.lectern_home().join("data/store/sessions/1")).unwrap();

    scratch.set("backend_command", "no-such-codex");
    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "Text is missing here")).await;
    window.quit().await;
    scratch.set("backend_command", scratch.version.command());
    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "The end.")).await;
    assert!(window.texts((ANSWER, "Text is missing here")).await.is_empty());
}
