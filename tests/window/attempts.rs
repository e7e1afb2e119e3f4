//! One task for three agents, and a choice among three tested diffs.

use std::fs::read_to_string;

use lectern_tests::*;

use crate::day::attempts::{self, MODELS, TASK};

const TABS: &str = "[aria-label='Open sessions'] [role=tab]";
const ROWS: &str = "[role=tree][aria-label=Sessions] [role=treeitem]";

fn row(number: usize) -> String {
    format!("tr[data-attempt='{number}']")
}

fn column(number: usize) -> String {
    format!("aside section[aria-label='Attempt {number}']")
}

async fn pick(window: &Window<'_>, within: &str, name: &str, value: &str) {
    window.click(&*format!("{within} button[aria-label^={name}]")).await;
    window.type_into(&*format!("[aria-label='{name} to use']"), value).await;
    window.press("Enter").await;
    window.wait_for(&*format!("{within} button[aria-label='{name}: {value}']")).await;
}

#[tokio::test]
async fn three_agents_take_one_task_and_the_best_of_three_tested_diffs_is_kept() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let folder = attempts::stage(&scratch, &gate);
    write(folder.join("NOTES.md"), "Ask about gift cards.\n");
    let window = Window::open(&scratch, &[&folder]).await;
    window.type_into(COMPOSER, TASK).await;
    window.click_button("Attempts…").await;
    window.wait_for(("dialog textarea", TASK)).await;
    for (index, model) in MODELS.into_iter().enumerate().skip(1) {
        pick(&window, &format!("[aria-label='Attempt {}']", index + 1), "Model", model).await;
    }
    pick(&window, "[aria-label='Attempt 3']", "Effort", "high").await;
    window.click(("dialog label", "1 file")).await;
    window.type_into("select[name=check]", "A").await;
    window.type_into("input[name=checkLine]", "node --test").await;
    window.click_button("Start 3 attempts").await;

    // The third is still at work, and what it has done so far shows.
    window.wait_for((&*row(1), "Check passed")).await;
    window.wait_for((&*row(2), "Check failed")).await;
    window.wait_for((&*column(3), "src/rules.mjs")).await;
    window.wait_for((&*column(3), "a table of rules")).await;
    window.wait_for(button("Stop attempt 3")).await;
    gate.open();
    window.wait_for((&*row(3), "Check passed")).await;
    window.wait_for((&*row(1), "3 files +14 -3")).await;
    window.wait_for((&*column(1), "FREE_FROM")).await;
    window.wait_for((&*format!("{} [data-file-link]", column(2)), "src/checkout.mjs:19")).await;
    assert!(window.texts("aside section").await.iter().all(|it| !it.contains("NOTES.md")));
    window.wait_for_count(TABS, 1).await;

    // A link of one that is not the active session opens that one's file, and Esc comes back.
    window.click((&*format!("{} [data-file-link]", column(2)), "src/checkout.mjs:19")).await;
    window.wait_for(("[aria-label='File preview']", "goods + tax > 5000")).await;
    window.press("Escape").await;

    window.click("[aria-label='Show attempt 2']").await;
    window.click_button("Against each other").await;
    let against = "[aria-label='Attempt 1 against attempt 3']";
    window.wait_for((&*format!("{against} .left"), "goods);")).await;
    window.wait_for((&*format!("{against} .right"), "postageFor")).await;
    window.click_button("Side by side").await;
    window.click("[aria-label='Show attempt 2']").await;

    window.type_into("[aria-label='Follow-up for all attempts']", "What is left out?").await;
    window.press("Enter").await;
    for number in 1..=3 {
        window.wait_for((&*column(number), "Gift cards")).await;
    }
    window.click_button("Back to the conversation").await;
    window.wait_for((ROWS, "3 attempts")).await;
    window.wait_for_count(ROWS, 2).await;
    window.click((ROWS, "3 attempts")).await;

    window.click_button("Keep attempt 3…").await;
    window.wait_for(("dialog", "2 files will change")).await;
    window.click_button("Apply").await;
    window.wait_for(("dialog [aria-label='Attempt 1']", "test/checkout.test.mjs")).await;
    window.wait_for(("dialog [aria-label='Attempt 2']", "loses 1 changed file")).await;
    window.click_button("Discard 2 attempts").await;
    window.wait_for(("[aria-label=Worktree]", "Landed")).await;
    window.wait_for((ROWS, "Closed (2)")).await;
    window.wait_until_gone("dialog, aside").await;
    assert!(window.wait_for_count(TABS, 1).await[0].starts_with("#3"));
    assert_eq!(git(&folder, &["worktree", "list"]).lines().count(), 2);
    let status = " M src/checkout.mjs\n?? NOTES.md\n?? src/rules.mjs\n";
    assert_eq!(git(&folder, &["status", "--short"]), status);
    assert!(read_to_string(folder.join("src/checkout.mjs")).unwrap().contains("postageFor"));
}

#[tokio::test]
async fn an_attempt_with_a_mistyped_model_says_so_and_goes_on_with_another() {
    let scratch = Scratch::new();
    let unknown = r#"{"error": {"message": "The model gpt-typo does not exist"}}"#;
    scratch.model.on_model("gpt-typo", "", [http_error(400, unknown)]);
    let window = Window::open(&scratch, &[&scratch.repository("app")]).await;
    window.resize(760, 800).await;
    window.send("/attempts Explain the build").await;
    window.click_button("Remove attempt 3").await;
    pick(&window, "[aria-label='Attempt 2']", "Model", "gpt-typo").await;
    window.click_button("Start 2 attempts").await;
    window.wait_for((&*column(1), "echo: Explain the build")).await;
    window.wait_for((&*column(2), "gpt-typo does not exist")).await;
    window.click_button("Retry attempt 2…").await;
    pick(&window, "dialog", "Model", "gpt-5.5").await;
    window.click(("dialog footer button", "Retry")).await;
    window.wait_for((&*column(2), "echo: Explain the build")).await;

    window.click((&*format!("{} th button", row(2)), "gpt-5.5")).await;
    window.wait_for(("[aria-label=Attempt]", "Attempt 2")).await;
    window.type_into(COMPOSER, "And the tests").await;
    window.click_button("Send to all attempts").await;
    // The bar moves when the turn begins and ends.
    window.wait_for(("[data-block=assistant]", "echo: And the tests")).await;
    window.wait_until_gone(button("Stop")).await;
    window.click_button("Compare attempts…").await;
    window.wait_for((&*column(1), "echo: And the tests")).await;
    window.click_button("More for these attempts").await;
    window.click(("[role=menuitem]", "Discard all")).await;
    window.click_button("Discard 2 attempts").await;
    window.wait_for((ROWS, "Closed (2)")).await;
    window.wait_until_gone(TABS).await;
}
