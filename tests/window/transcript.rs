//! Reading a turn: its steps, their fold, its answer, and what it proposes.

use lectern_tests::*;

use crate::day::{self, Story};

const COMMAND: &str = "[data-block=command]";
const FOLD: &str = "[data-fold] button";
const FOLDED: &str = "[data-fold] [aria-expanded=false]";
const UNFOLDED: &str = "[data-fold] [aria-expanded=true]";
const PROGRESS: &str = "[aria-label='Turn progress']";

async fn assert_accessible(window: &Window<'_>) {
    assert_eq!(window.accessibility_faults().await, Vec::<String>::new());
}

#[tokio::test]
async fn a_long_turn_is_one_line_that_a_click_a_find_or_the_setting_opens() {
    let scratch = Scratch::new();
    let shop = day::stage(&scratch, &[Story::Rounding]).await.unwrap();
    let window = Window::open(&scratch, &[&shop]).await;
    let line = window.wait_for(FOLDED).await;
    assert!(
        line.starts_with("Worked for ") && line.ends_with(" · 17 commands · 1 failure · 3 files"),
        "{line}"
    );
    window.wait_for(button("Undo turn")).await;
    window
        .wait_until(
            "(log => log.scrollHeight <= log.clientHeight)(document.querySelector('[role=log]'))",
        )
        .await;
    window.wait_for_count("[data-block=assistant]", 1).await;
    window.wait_for_count(":is([data-block=user], [data-block=assistant]) time[datetime]", 2).await;
    assert!(window.texts(COMMAND).await.is_empty());
    assert_accessible(&window).await;

    window.click(FOLD).await;
    window.wait_for_count("[data-phase=commentary]", 3).await;
    window.wait_for_count(button("Fork from here"), 1).await;
    assert!(window.texts("[data-phase=commentary] :is(.copy, time)").await.is_empty());
    let failed = window.wait_for("[data-block=command][data-state=failed]").await;
    assert!(failed.contains("exit 1") && failed.contains("actual: 64"), "{failed}");
    let diff = (COMMAND, "git diff src/tax.mjs");
    let quiet = window.wait_for(diff).await;
    assert!(!quiet.contains("exit") && !quiet.contains("netAt"), "{quiet}");
    let to_the_end = "document.querySelector('[role=log]').scrollTop = 1e6";
    window.script(to_the_end).await;
    window.wait_until_gone(button("Jump to latest")).await;
    window.click(("[data-block=command] .heading", "git diff src/tax.mjs")).await;
    window.wait_for(("[data-block=command] .fg2", "+  const netAt")).await;
    window.wait_for(("[data-block=command] .fg1", "-  return sum(taxes);")).await;
    assert_accessible(&window).await;
    window.click("[data-state=failed] [aria-label='Show the output']").await;
    window.wait_until_gone((COMMAND, "actual: 64")).await;
    window.press("Control+k").await;
    window.type_into("dialog input", "hide the steps").await;
    window.click(("dialog [role=option]", "Show or hide the steps")).await;
    window.wait_until_gone(COMMAND).await;

    window.press("Control+f").await;
    window.type_into("[role=search] input", "postage depends on").await;
    window.wait_for(("[aria-label='Whole output']", "postage depends on")).await;
    window.press("Control+a").await;
    window.type_text("receipts need no change").await;
    window.wait_for(FOLDED).await;
    window.press("Escape").await;

    scratch.set("fold_turns", false);
    window.wait_for(diff).await;
    assert!(window.texts(FOLD).await.is_empty());
}

#[tokio::test]
async fn a_turn_shows_where_it_is_and_folds_unless_it_is_being_read() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let window = Window::open(&scratch, &[&folder]).await;
    let scroll_up = "document.querySelector('[role=log]').scrollTop -= 200";
    let select = "document.activeElement.blur();
        getSelection().selectAllChildren([...document.querySelectorAll('[data-phase=commentary]')].at(-1))";
    for (name, reading) in
        [("left", None), ("selected", Some(select)), ("scrolled", Some(scroll_up))]
    {
        // After a reload, the start of a turn that long is not in the page.
        let count = if reading.is_some() { 40 } else { 300 };
        let remarks = (0..count).rev().map(|n| remark(&format!("Remark {n} of {name}.")));
        let gate = Gate::new();
        let wait = format!("sleep 0.5; until test -e {name}; do echo waiting; sleep 0.2; done");
        let steps = [progress(&["Read", "Build", "Test"], 1)].into_iter().chain(remarks);
        scratch
            .model
            .on(name, steps.chain([command(wait), hold(&gate), answer(&format!("Ended {name}."))]));
        window.send(name).await;
        window.wait_for((PROGRESS, &*format!("Running sleep 0.5; until test -e {name}"))).await;
        window.wait_for(("[data-state=running] .tail", "waiting")).await;
        if let Some(reading) = reading {
            window.script(reading).await;
        } else {
            window.reload().await;
            window.wait_for((PROGRESS, "Build")).await;
            window.click_button("Step 2 of 3").await;
            window.wait_for((&*format!("{PROGRESS} li"), "Test")).await;
            assert_accessible(&window).await;
            window.press("Escape").await;
            window.wait_until_gone(&*format!("{PROGRESS} li")).await;
        }
        if reading == Some(scroll_up) {
            window.wait_for(button("Jump to latest")).await;
        }
        write(folder.join(name), "");
        gate.open();
        window.wait_until_gone(PROGRESS).await;
        window.wait_for(("[data-phase=answer]", &*format!("Ended {name}."))).await;
        window.wait_for(if reading.is_some() { UNFOLDED } else { FOLDED }).await;
        let remark = ("[data-phase=commentary]", &*format!("Remark 0 of {name}."));
        assert_eq!(window.texts(remark).await.len(), usize::from(reading.is_some()), "{name}");
    }
}

#[tokio::test]
async fn an_approved_command_shows_once() {
    let scratch = Scratch::new();
    scratch.model.on("go", [escalated_command("touch approved", "It needs to write.")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    let showing = ("[data-block]", "touch approved");
    window.send("go").await;
    window.wait_for((PROGRESS, "Waiting for you")).await;
    window.wait_for(button("Approve")).await;
    assert_eq!(window.texts(showing).await.len(), 1);
    window.click_button("Approve").await;
    window.wait_for(("[data-block=command][data-state=done]", "touch approved")).await;
    window.wait_for(("[data-block=approval]", "Approved")).await;
    assert_eq!(window.texts(showing).await.len(), 1);
    window.click("[data-block=approval] button").await;
    window.wait_for(("[data-block=approval]", "It needs to write.")).await;
}

#[tokio::test]
async fn a_proposed_plan_is_implemented_here_or_in_a_worktree() {
    let scratch = Scratch::new();
    let shop = day::stage(&scratch, &[Story::GiftCards]).await.unwrap();
    scratch.model.on("Implement this plan", [command("touch implemented")]);
    let window = Window::open(&scratch, &[&shop]).await;
    window.wait_for(button("Implement")).await;
    assert_accessible(&window).await;
    window.click_button("Implement in a new worktree…").await;
    window.wait_for("input[name=base]").await;
    window.click_button("Create").await;
    window.wait_for("[aria-label=Worktree]").await;
    window.wait_for(("[data-block=user]", "Implement the plan: Sell gift cards")).await;
    window.wait_for(("[data-block=changes]", "implemented")).await;
    let asked = scratch.model.request("Implement this plan").await.prompt();
    assert!(asked.contains("under a random code"), "{asked}");
    assert!(!shop.join("implemented").exists());

    window.click("[aria-label='Open sessions'] [role=tab]").await;
    window.wait_for(button("Implement")).await;
    window.click_button("Plan mode").await;
    window.wait_for("[aria-label='Plan mode'][aria-pressed=true]").await;
    window.click_button("Implement").await;
    window.wait_for("[aria-label='Plan mode'][aria-pressed=false]").await;
    eventually("the plan's work", async || shop.join("implemented").exists()).await;
}

#[tokio::test]
async fn a_finding_is_a_card_that_leads_to_its_lines_and_is_fixed() {
    let scratch = Scratch::new();
    let shop = day::stage(&scratch, &[Story::Review]).await.unwrap();
    let window = Window::open(&scratch, &[&shop]).await;
    let cards = window.wait_for_count("[data-finding]", 3).await;
    assert!(cards[0].starts_with("P1") && cards[2].starts_with("P3"), "{cards:?}");
    let verdict = window.wait_for("[data-phase=answer]").await;
    assert!(verdict.trim().ends_with("Fix that before the release."), "{verdict:?}");
    assert_accessible(&window).await;
    window.click(("[data-finding] [data-file-link]", "src/receipt.mjs:5-6")).await;
    window.wait_for(("[data-line='5']", "const row")).await;

    window.click_button("Fix this").await;
    window.wait_for(("[data-block=user]", "Saved baskets lose their amounts")).await;
    let asked = scratch.model.request("Fix this finding").await.prompt();
    assert!(asked.contains("src/checkout.mjs:9") && asked.contains("becomes `NaN`"), "{asked}");
}
