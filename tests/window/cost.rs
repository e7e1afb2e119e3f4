//! Guards on what the window holds. They count, so that a busy machine cannot fail them.

use lectern_tests::*;

const NODES: &str = "return document.querySelectorAll('*').length";

#[test]
fn the_javascript_at_launch_is_under_200_kb() {
    let bytes = launch_script_bytes();
    assert!((1..200_000).contains(&bytes), "{bytes} bytes: load the new part with import()");
}

#[tokio::test]
async fn the_page_stays_small_with_a_long_session_among_many() {
    let scratch = Scratch::new();
    scratch.store_sessions_with_folds(&[&[5000], &[0; 1000][..]].concat());
    let window = Window::open(&scratch, &[]).await;
    window.wait_for_text("End of block 5000.").await;
    let at_the_end = window.script(NODES).await.as_u64().unwrap();
    assert!(at_the_end < 2500, "{at_the_end} elements");

    let go_up = "document.querySelector('[role=log]').scrollTop = 0;
                 return document.querySelector('[data-block-id]')?.dataset.blockId < 4500";
    window.wait("500 blocks to pass", async || window.script(go_up).await == true).await;
    let further_up = window.script(NODES).await.as_u64().unwrap();
    assert!(further_up < 5000, "{further_up} elements");
}

#[tokio::test]
async fn the_collector_is_tuned_in_the_page_and_in_no_other_program() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for(COMPOSER).await;
    let is_tuned = |pid: u32| {
        let variables = std::fs::read(format!("/proc/{pid}/environ")).unwrap();
        variables.split(|&byte| byte == 0).any(|it| it == b"JSC_useGenerationalGC=0")
    };
    let page = async || scratch.processes("WebKitWebProcess").pop();
    assert!(is_tuned(window.wait("the page's process", page).await.pid));
    assert!(!is_tuned(window.wait("the engine", async || scratch.engine()).await));
}
