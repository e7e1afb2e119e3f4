//! A conversation in the window, through quitting, killing and reloading.

use lectern_tests::*;

const ANSWER: &str = "[data-block=assistant]";

#[tokio::test]
async fn a_whole_turn_is_there_after_a_restart_and_the_thread_goes_on() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    scratch.model.on(
        "tidy up",
        [
            think("**Looking around**\n\nThe hidden thought."),
            command(r"printf '\033[31mred\033[0m output\n'"),
            escalated_command("touch approved", "It needs to write."),
            edit_file("README.md", "# app", "# The app"),
            say("All **tidy**.\n\n| a | b |\n|---|---|\n| 1 | 2 |"),
        ],
    );
    let mut window = Window::open(&scratch, &[&folder]).await;
    window.send("tidy up").await;
    window.wait_for(("[data-block=approval]", "It needs to write.")).await;
    window.wait_for(button("Stop")).await;
    window.click_button("Approve").await;
    window.wait_for((&*format!("{ANSWER} strong"), "tidy")).await;
    window.wait_until_gone(button("Stop")).await;
    assert!(folder.join("approved").exists());
    assert_eq!(std::fs::read_to_string(folder.join("README.md")).unwrap(), "# The app\n");
    window.click_button("Show the output").await;
    window.wait_for(("[data-block=command] .fg1", "red")).await;
    window.wait_for(("[data-block=changes]", "README.md")).await;
    // The block that closes the turn comes after its end.
    window.wait_for(button("Undo turn")).await;
    assert!(!window.wait_for("[data-block=reasoning]").await.contains("hidden thought"));
    window.click("[data-block=reasoning] button").await;
    window.wait_for_text("The hidden thought.").await;
    let status = window.wait_for(("[aria-label='Session status']", "ctx remaining=")).await;
    assert!(status.contains("worked="), "{status}");
    let before = window.texts("[data-block]").await;

    window.quit().await;
    eventually("Codex's end", async || scratch.processes("app-server").is_empty()).await;
    window.relaunch(&[]).await;
    window.wait("the same blocks", async || window.texts("[data-block]").await == before).await;
    window.wait_for(("[aria-label='Session status']", &*status)).await;
    window.send("what did I ask").await;
    window.wait_for((ANSWER, "echo: what did I ask")).await;
    assert!(
        scratch.model.request("what did I ask").await.messages("user").contains(&"tidy up".into())
    );
}

#[tokio::test]
async fn a_killed_codex_fails_the_turn_and_the_next_message_restarts_it() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_gated("Half of it", &gate, "")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("talk").await;
    window.wait_for((ANSWER, "Half of it")).await;
    scratch.processes("app-server").iter().for_each(|process| kill(process.pid));
    window.wait_for(("[data-block=error]", "The next message restarts it")).await;
    window.wait_for("[role=tab] [data-mark=failed]").await;
    window.send("again").await;
    window.wait_for((ANSWER, "echo: again")).await;
}

#[tokio::test]
async fn a_killed_lectern_keeps_the_cut_turn() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_gated("Half of it", &gate, "")]);
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("first").await;
    window.wait_for((ANSWER, "echo: first")).await;
    window.send("talk").await;
    window.wait_for((ANSWER, "Half of it")).await;
    // A message is saved at once, and with it all that came before.
    window.type_text("queued").await;
    window.wait("the draft to be saved", async || scratch.saved_draft().contains("queued")).await;
    window.press("Enter").await;
    window.wait("the draft to go", async || !scratch.saved_draft().contains("queued")).await;
    window.kill().await;
    window.relaunch(&[]).await;
    for kept in ["echo: first", "Half of it", "Turn interrupted", "queued"] {
        window.wait_for_text(kept).await;
    }
    assert!(window.texts(button("Stop")).await.is_empty());
    window.send("go on").await;
    window.wait_for((ANSWER, "echo: go on")).await;
}

#[tokio::test]
async fn an_approval_survives_a_reload_and_leaves_the_keys_to_the_composer() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    scratch.model.on("go", [escalated_command("touch it", "It needs to write."), say("Touched.")]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("go").await;
    window.wait_for(button("Decline")).await;
    window.type_text("yes and no").await;
    assert_eq!(window.texts(COMPOSER).await, ["yes and no"]);
    window.reload().await;
    assert!(!folder.join("it").exists());
    window.click_button("Approve").await;
    window.wait_for((ANSWER, "Touched.")).await;
    assert!(folder.join("it").exists());
}

#[tokio::test]
async fn html_and_script_links_stay_inert() {
    let scratch = Scratch::new();
    let answer = "<img src=x onerror=\"window.ran=1\"> <script>window.ran=1</script>\n\n\
                  [press](javascript:window.ran=1) ![far](http://127.0.0.1:9/x.png) The end.";
    scratch.model.on("go", [say(answer)]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("go").await;
    assert!(window.wait_for((ANSWER, "The end.")).await.contains("<script>window.ran=1</script>"));
    let state = window.script(
        "const answer = document.querySelector('[data-block=assistant]');
         for (const element of answer.querySelectorAll('p *'))
           if (element.textContent === 'press') element.click();
         return [window.ran ?? 0, answer.querySelectorAll('img, script, [href]').length];",
    );
    assert_eq!(state.await, serde_json::json!([0, 0]));
}

#[tokio::test]
async fn scrolling_up_holds_the_view_and_reaches_the_first_message() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let parts = (0..300).map(|n| say(format!("part {n}.")));
    scratch.model.on("flood", parts.chain([say_gated("Waiting.", &gate, &"\n\nMore.".repeat(50))]));
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("flood").await;
    window.wait_for((ANSWER, "Waiting.")).await;
    window.reload().await;
    window.wait_for((ANSWER, "Waiting.")).await;
    let to_top = "document.querySelector('[role=log]').scrollTop = 0;
                  return document.querySelector('[data-block=user]') !== null";
    window.wait("the first message", async || window.script(to_top).await == true).await;
    assert!(window.texts("[data-block]").await.len() < 200, "far rows leave the page");

    let top = "return document.querySelector('[data-block=user]').getBoundingClientRect().top";
    let before = window.script(top).await;
    gate.open();
    window.wait_until_gone(button("Stop")).await;
    assert_eq!(window.script(top).await, before);
    window.click_button("Jump to latest").await;
    window.wait_for((ANSWER, "More.")).await;
}

#[tokio::test]
async fn rows_scrolled_to_in_a_frame_that_also_resizes_are_there_by_the_next() {
    let scratch = Scratch::new();
    scratch.store_sessions(&[200]);
    let window = Window::open(&scratch, &[]).await;
    window.wait_for_text("End of block 200.").await;
    window.script("document.querySelector('[role=log]').scrollTop -= 300").await;
    window.wait_for(button("Jump to latest")).await;
    let jump = "const frame = () => new Promise(requestAnimationFrame);
                await frame();
                const slot = document.querySelector('[role=log] [data-first]');
                const wasEmpty = slot.childElementCount === 0;
                slot.parentElement.lastElementChild.style.paddingBottom = '99px';
                slot.scrollIntoView();
                await frame();
                return [wasEmpty, slot.childElementCount > 0]";
    assert_eq!(window.script(jump).await, serde_json::json!([true, true]));
}

#[tokio::test]
async fn an_answer_that_shrinks_and_grows_again_is_still_followed() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let (first, rest) = ("Some.\n\n".repeat(60) + "Waiting.", "\n\nMore.".repeat(50) + " Done.");
    scratch.model.on("write", [say_gated(&first, &gate, &rest)]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("write").await;
    window.wait_for((ANSWER, "Waiting.")).await;
    let at_the_end = "(log => log.scrollHeight - log.clientHeight - log.scrollTop < 2)\
                      (document.querySelector('[role=log]'))";
    window.wait_until(at_the_end).await;
    let flicker = "const answer = document.querySelector('[data-block=assistant]');
                   answer.style.display = 'none';
                   answer.closest('[role=log]').scrollTop;
                   answer.style.display = ''";
    window.script(flicker).await;
    gate.open();
    window.wait_for((ANSWER, "Done.")).await;
    window.wait_until(at_the_end).await;
}
