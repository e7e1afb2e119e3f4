//! Keep working, and what else outlives the window or ends with it.

use lectern_tests::*;

const QUESTION: &str = "dialog[aria-label='Quit Lectern?']";

async fn status(window: &Window<'_>) -> String {
    String::from_utf8(window.cli(&["status"]).await.stdout).unwrap()
}

#[tokio::test]
async fn work_that_is_kept_goes_on_with_no_window_and_outlives_the_next_one() {
    let (scratch, [first, second, own]) = (Scratch::new(), [(); 3].map(|()| Gate::new()));
    let (root, bus) = (scratch.workspace("app"), Bus::start(&scratch).await);
    scratch.model.on("Build it", [hold(&first), say("Built.")]);
    let ship = [escalated_command("touch shipped", "To ship."), hold(&second), say("Shipped.")];
    scratch.model.on("then ship", ship).on("Look around", [hold(&own)]);
    let mut window = Window::open(&scratch, &[&root]).await;
    window.send("Build it").await;
    first.reached().await;
    window.wait_for(button("Stop")).await;
    window.type_into(COMPOSER, "then ship").await;
    window.press("Enter").await;
    window.wait_for(("[aria-label='Queued messages']", "then ship")).await;
    window.close();
    window.wait_for((QUESTION, "Build it")).await;
    window.wait_for(button("Keep working")).await;
    let keep = "[...document.querySelectorAll('button')].find((it) => it.innerText === 'Keep working').click()";
    // The app can be gone before the driver answers.
    drop(window.client().execute(keep, Vec::new()).await);
    window.exited().await;
    eventually("WebKit's end", async || scratch.processes("WebKitWebProcess").is_empty()).await;
    eventually("no window", async || status(&window).await.contains("with no window")).await;

    first.open();
    let waiting = "app: Build it | Codex is waiting for you.";
    bus.until_notified(&[waiting]).await;
    window.relaunch(&[]).await;
    window.wait_for(("[data-block=assistant]", "Built.")).await;
    window.click_button("Approve").await;
    second.reached().await;

    window.press("Control+n").await;
    window.wait_until_gone(button("Stop")).await;
    window.send("Look around").await;
    own.reached().await;
    window.close();
    let question = window.wait_for((QUESTION, "Look around")).await;
    assert!(!question.contains("Build it") && question.contains("in 1 session"), "{question}");
    kill(window.pid());
    window.exited().await;
    eventually("only the kept turn", async || {
        let said = status(&window).await;
        if said.contains("Build it") && !said.contains("Look around") { Ok(()) } else { Err(said) }
    })
    .await;

    // With a window, it is the window alone that notifies.
    window.relaunch(&[]).await;
    window.wait_for(("[data-block=user]", "Look around")).await;
    second.open();
    window.wait_for_title("(1) app - Lectern").await;
    let both = [waiting, "app: Build it | Codex has finished."];
    bus.until_notified(&both).await;
    assert!(window.cli(&["quit"]).await.status.success());
    window.exited().await;
    bus.until_notified(&both).await;
    assert!(root.join("shipped").exists());
    assert_eq!(status(&window).await, "Lectern is not running.\n");
}
