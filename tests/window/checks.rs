//! A session's check, and a turn that waits in line.

use lectern_tests::*;

const ROW: &str = "[role=tree][aria-label=Sessions]";
const CHANGES: &str = "[data-block=changes]";
const BAR: &str = "section[aria-label=Check]";

#[tokio::test]
async fn a_check_is_set_fails_is_repaired_and_lapses_with_the_next_edit() {
    let scratch = Scratch::new();
    scratch.set("max_running", 1);
    let (folder, go) = (scratch.repository("shop"), scratch.root().join("go"));
    let test = format!(
        "echo 'Running 3 tests'\nuntil test -e {}; do sleep 0.05; done\n\
         grep -q discount src/total.js || {{ echo 'FAIL src/total.js:1 leaves it out'; exit 1; }}\n",
        go.display()
    );
    write(folder.join("test.sh"), test);
    scratch.model.on("total", [add_file("src/total.js", "sum\n"), say("It adds them up now.")]);
    let mend =
        [edit_file("src/total.js", "sum", "sum - discount"), say("The discount was missing.")];
    scratch.model.on("The check failed", mend);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("Work out the total").await;
    window.click_button("Set a check…").await;
    window.wait_until("document.activeElement.name === 'checkLine'").await;
    window.type_text("sh test.sh").await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Save and run").await;
    window.wait_for(("[data-block=command] .chunk", "Running 3 tests")).await;
    window.wait_for(button("Stop check")).await;
    window.wait_for(button("Check: sh test.sh…")).await;

    window.click_button("New session").await;
    window.wait_until_gone("[data-block=user]").await;
    window.send("Explain the basket").await;
    window.wait_for(("[aria-label='Waiting in line']", "Next in line")).await;
    window.wait_for(format!("{ROW} [aria-label='In line']").as_str()).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    write(&go, "");
    window.wait_for_text("echo: Explain the basket").await;

    window.click(format!("{ROW} [aria-label='Check failed']").as_str()).await;
    window.wait_for((CHANGES, "Check failed")).await;
    window.wait_for(("[data-block=command] [data-file-link]", "src/total.js:1")).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Send check failure to Codex").await;
    scratch.model.request("FAIL src/total.js:1 leaves it out").await;
    window.wait_for((CHANGES, "Check passed")).await;
    window.wait_for(format!("{ROW} [aria-label='Check passed']").as_str()).await;
    window.wait_until_gone(BAR).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);

    write(folder.join("src/total.js"), "sum\n");
    window.wait_for((CHANGES, "Changed since the check")).await;
    window.wait_until_gone("[data-verdict]").await;
    window.click_button("Run check").await;
    window.wait_for((BAR, "Check failed")).await;
}
