//! Reviewing a turn that has changed every line of a long file.

use lectern_tests::{Scratch, command, write};

use crate::app::App;
use crate::report::{INSTANT, Report};

/// The diff has each twice: removed, and added.
const LINES: usize = 100_000;
const DIFFS: &str = "[aria-label=Diffs]";
const ROW: &str = "[aria-label=Diffs] [data-row]";

pub async fn diff(report: &mut Report) {
    let scratch = Scratch::new();
    let line = |n| format!("const TOTAL_{n}: u32 = price(\"order {n}\") + {n};\n");
    write(scratch.workspace("app").join("totals.rs"), String::from_iter((1..=LINES).map(line)));
    scratch.model.on("rename", [command("sed -i s/TOTAL/AMOUNT/ totals.rs")]);
    let app = App::after_a_turn(&scratch).await;

    app.script("probe.watch()").await;
    app.send("rename").await;
    app.click_button("Review").await;
    // So long a diff can start collapsed.
    app.wait_for(&*format!("{DIFFS} [aria-expanded]")).await;
    app.script(&format!("document.querySelector('{DIFFS} [aria-expanded=false]')?.click()")).await;
    app.wait_for((ROW, "TOTAL_1:")).await;
    app.settle().await;
    let work = "A diff of 200,000 lines: longest frame gap in its turn and in opening it, ms";
    report.limit(work, app.longest_gap().await, INSTANT);

    app.script(&format!("probe.watch(); await probe.scrollThrough('{DIFFS}')")).await;
    app.wait_for((ROW, &*format!("AMOUNT_{LINES}:"))).await;
    app.wait_for(&*format!("{DIFFS} [data-row='{}']", 2 * LINES)).await;
    report.limit("The same in scrolling to its end, ms", app.longest_gap().await, INSTANT);
}
