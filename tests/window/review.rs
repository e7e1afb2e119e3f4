//! Reading a large change, commenting on it, and taking hunks back from any view.

use std::fs;
use std::path::{Path, PathBuf};

use lectern_tests::*;
use serde_json::json;

use crate::day::{self, Story};

const CLOSING: (&str, &str) = ("[data-block=changes]", "changed in this turn");
const DIFFS: &str = "[aria-label=Diffs]";
const ROW: &str = "[aria-label=Diffs] [data-row]";
const FILES: &str = "[aria-label='Changed files']";
const FILLS: &str =
    "document.querySelector('[aria-label=\"Side pane\"]').offsetWidth === innerWidth";
const SMALL: &[u8] = include_bytes!("../../icons/32x32.png");
const LARGE: &[u8] = include_bytes!("../../icons/128x128.png");

fn numbered() -> String {
    (1..=60).map(|n| format!("let value{n} = {n};\n")).collect()
}

fn edit(line: u32, to: &str) -> Step {
    edit_file("main.rs", &format!("let value{line} = {line};"), to)
}

fn project(scratch: &Scratch) -> PathBuf {
    let root = scratch.repository("app");
    write(root.join("main.rs"), numbered());
    write(root.join("logo.png"), SMALL);
    commit_all(&root, "Add files");
    root
}

fn main_rs(root: &Path) -> String {
    fs::read_to_string(root.join("main.rs")).unwrap()
}

async fn show(window: &Window<'_>, scope: &str) {
    window.click("[aria-label^='Changes to show']").await;
    window.click_button(scope).await;
}

/// Waits until an element that holds `text` lies wholly inside the element `within`.
async fn until_in_view(window: &Window<'_>, within: &str, selector: &str, text: &str) {
    let check = format!(
        "[...document.querySelectorAll({selector:?})].some((it) => {{
            const [own, view] = [it, document.querySelector({within:?})].map((it) => it.getBoundingClientRect());
            return it.textContent.includes({text:?}) && own.top >= view.top - 1 && own.bottom <= view.bottom + 1;
        }})"
    );
    window.wait_until(&check).await;
}

#[tokio::test]
async fn eighty_files_are_filtered_and_ticked_off_and_comments_go_with_the_next_message() {
    let scratch = Scratch::new();
    let shop = day::stage(&scratch, &[Story::Rename]).await.unwrap();
    let window = Window::open(&scratch, &[&shop]).await;
    window.click_button("Review").await;
    window.wait_until(FILLS).await;
    window.wait_for((FILES, "0 of 80 files viewed")).await;
    window.wait_for(&*format!("{DIFFS}:focus")).await;
    window.type_text("vv").await;
    window.wait_for((FILES, "2 of 80 files viewed")).await;
    window.wait_for(&*format!("{DIFFS} [aria-expanded=false][aria-label$='README.md']")).await;
    window.click_button("Side by side").await;
    window.wait_for(".side.left").await;

    window.click((&*format!("{FILES} button"), "chai-loose.mjs")).await;
    until_in_view(&window, DIFFS, ROW, "chai-loose").await;
    window.click(("[role=tab]", "Files")).await;
    window.click(("[role=tab]", "Changes")).await;
    until_in_view(&window, DIFFS, ROW, "chai-loose").await;

    window.type_into("[aria-label='Filter changed files']", "CHECKOUT src").await;
    window.wait_for_count(&*format!("{FILES} button"), 1).await;
    window.hover((&*format!("{ROW} .right"), "product.unitCents")).await;
    window.click(&*format!("{ROW} .right:hover [aria-label='Comment on line 9']")).await;
    window.wait_for(&*format!("{DIFFS} textarea:focus")).await;
    window.type_text("Read the old nmae").await;
    window.press("Enter").await;
    window.click_button("Edit comment").await;
    window.wait_for(&*format!("{DIFFS} textarea:focus")).await;
    window.press("Control+a").await;
    window.type_text("Read the old name too").await;
    window.click_button("Save comment").await;
    window.wait_for((&*format!("{DIFFS} [aria-label='Comment on line 9'] p"), "name too")).await;
    assert_eq!(window.accessibility_faults().await, [""; 0]);

    window.click_button("Write message").await;
    window.wait_until(&format!("!({FILLS})")).await;
    window.send("Nearly there").await;
    let prompt = scratch.model.request("Nearly there").await.prompt();
    let comment = prompt.split_once("@src/checkout.mjs#L9\n```\n").map(|it| it.1);
    assert!(comment.is_some_and(|it| it.ends_with("\nRead the old name too")), "{prompt}");
    window.wait_until_gone("[aria-label=Comments]").await;
    window.wait_until_gone(&*format!("{DIFFS} div[aria-label^='Comment on']")).await;

    window.press("Control+Shift+m").await;
    show(&window, "Uncommitted").await;
    window.wait_for((FILES, "2 of 80 files viewed")).await;
    write(shop.join("README.md"), "Changed again\n");
    window.wait_for((FILES, "1 of 80 files viewed")).await;
    window.wait_for((ROW, "Changed again")).await;
    window.press("Escape").await;
    window.wait_until(&format!("!({FILLS})")).await;
}

#[tokio::test]
async fn a_hunk_names_its_turn_and_is_undone_or_discarded_and_redone() {
    let scratch = Scratch::new();
    let root = project(&scratch);
    let long = say("A long answer.\n\n".repeat(60));
    scratch.model.on("Name the first", [edit(5, "let first = 5;"), long]);
    scratch.model.on("Name the last", [edit(25, "let late = 25;"), edit(35, "let last = 35;")]);
    let window = Window::open(&scratch, &[&root]).await;
    window.send("Name the first").await;
    window.wait_for(CLOSING).await;
    write(root.join("main.rs"), main_rs(&root).replace("value15 =", "mine ="));
    window.send("Name the last").await;
    window.wait_for_count(CLOSING, 2).await;
    let all = main_rs(&root);

    window.press("Control+Shift+d").await;
    window.click_button("Undo the hunk at line 25").await;
    let lines = window.wait_for("dialog [aria-label='Lines of the hunk']").await;
    assert!(lines.contains("let late") && lines.contains("value25") && !lines.contains("let last"));
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Confirm undo").await;
    let undone = window.wait_for_count(&*format!("{ROW}[data-undone]"), 2).await;
    assert!(undone[1].contains("let late"), "{undone:?}");
    assert_eq!(window.accessibility_faults().await, [""; 0]);
    window.click_button("Redo the hunk at line 25").await;
    window.click_button("Confirm redo").await;
    window.wait_until_gone("[data-undone]").await;
    assert_eq!(main_rs(&root), all);

    show(&window, "Whole session").await;
    window.wait_for((DIFFS, "Between turns")).await;
    window.wait_for_count((&*format!("{DIFFS} button"), "Name the last"), 2).await;
    window.click((&*format!("{DIFFS} button"), "Name the first")).await;
    until_in_view(&window, "[role=log]", "[data-block=user]", "Name the first").await;

    show(&window, "Uncommitted").await;
    window.click_button("Discard the hunk at line 15").await;
    window.click_button("Confirm discard").await;
    window.wait_until_gone((ROW, "let mine")).await;
    assert_eq!(main_rs(&root), all.replace("mine =", "value15 ="));
    window.click(("[aria-label='Last undo'] button", "Redo")).await;
    window.click_button("Confirm redo").await;
    window.wait_for((ROW, "let mine")).await;
    window.wait_until_gone("[aria-label='Last undo']").await;
}

#[tokio::test]
async fn the_branch_shows_its_commits_an_image_twice_and_long_lines_whole() {
    let scratch = Scratch::new();
    let root = project(&scratch);
    git(&root, &["switch", "-qc", "topic"]);
    write(root.join("logo.png"), LARGE);
    commit_all(&root, "Enlarge the logo");
    git(&root, &["branch", "halfway"]);
    let line = |n| format!("{}end {n}.\n", "several words ".repeat(20));
    write(root.join("prose.txt"), (1..=1000).map(line).collect::<String>());
    let window = Window::open(&scratch, &[&root]).await;
    window.click_button("Show changes").await;
    show(&window, "Whole branch").await;
    window.wait_for((&*format!("{DIFFS} figure"), "Before 32 × 32")).await;
    window.wait_for((&*format!("{DIFFS} figure"), "After 128 × 128")).await;
    window.wait_for((ROW, "end 1.")).await;

    let cut = "[...document.querySelectorAll('.side > div > :last-child')]
        .some((text) => text.scrollWidth > text.clientWidth)";
    assert_eq!(window.script(&format!("return {cut}")).await, false);
    window.click((ROW, "end 1.")).await;
    window.press("End").await;
    until_in_view(&window, DIFFS, ROW, "end 1000.").await;
    for _ in 0..12 {
        window.press("ArrowUp").await;
    }
    until_in_view(&window, DIFFS, &format!("{ROW}.selected"), "end 988.").await;
    window.script(&format!("document.querySelector({DIFFS:?}).scrollTop = 0")).await;
    until_in_view(&window, DIFFS, "figure", "Before").await;
    window.script(&format!("document.querySelector({DIFFS:?}).scrollTop = 1e9")).await;
    until_in_view(&window, DIFFS, ROW, "end 1000.").await;
    assert!(window.texts(ROW).await.len() < 100);
    window.click_button("Wrap lines").await;
    window.wait_until(cut).await;

    window.click_button("Base branch: main").await;
    window.click_button("halfway").await;
    window.wait_for(button("Base branch: halfway")).await;
    window.wait_for(("[aria-label='Side pane'] small", "1 file ")).await;
}

#[tokio::test]
async fn a_finding_shows_at_its_line_even_far_from_a_change_and_follows_it() {
    let scratch = Scratch::new();
    let root = project(&scratch);
    write(root.join("main.rs"), numbered().replace("value5 =", "first ="));
    let place = json!({
        "absolute_file_path": root.join("main.rs"),
        "line_range": {"start": 39, "end": 40},
    });
    let verdict = json!({
        "findings": [{
            "title": "[P1] The old name is still read",
            "body": "Nothing defines `value5` any more.",
            "confidence_score": 0.8,
            "priority": 1,
            "code_location": place,
        }],
        "overall_correctness": "patch is incorrect",
        "overall_explanation": "One use was missed.",
        "overall_confidence_score": 0.8,
    });
    scratch.model.on("the rename", [say(verdict.to_string())]);
    let window = Window::open(&scratch, &[&root]).await;
    window.click_button("Show changes").await;
    show(&window, "Uncommitted").await;
    window.wait_for((ROW, "let first")).await;
    window.send("/review the rename").await;
    let finding = format!("{ROW} + [aria-label='Finding on lines 39–40']");
    assert!(window.wait_for((&*finding, "still read")).await.contains("P1"));
    window.wait_for((&*format!("{ROW}:has(+ [aria-label^=Finding])"), "value40")).await;
    window.wait_until_gone(button("Stop")).await;
    // Listing the changes waits for the review's closing snapshot.
    show(&window, "Whole branch").await;
    window.wait_for((ROW, "let first")).await;
    write(root.join("main.rs"), format!("// One\n// Two\n{}", main_rs(&root)));
    window.click(("[aria-label='Finding on lines 41–42'] button", "Fix this")).await;
    window.wait_for(("[data-block=user]", "The old name is still read")).await;
}
