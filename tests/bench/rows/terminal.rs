//! The terminal: a key's way to the shell and back, and far more output than can be read.

use std::time::{Duration, Instant};

use lectern_tests::{Scratch, write};
use tokio::time::sleep;

use crate::app::App;
use crate::report::Target::{Plus, Times};
use crate::report::{INSTANT, Report};

pub const PROMPT: &str = "ready>";
const FLOOD: &str = "yes 'compiling one more module of the project, with no warning'";

pub async fn echo(report: &mut Report) {
    let floor = super::typing::floor_key_to_paint().await;
    let scratch = Scratch::new();
    let app = at_a_prompt(&scratch).await;
    app.script("probe.watchEchoes()").await;
    report.compare(
        "Key to echo in the terminal, p95, ms",
        floor,
        app.time_keys().await,
        Times(2.0),
    );
}

pub async fn flood(report: &mut Report) {
    let scratch = Scratch::new();
    let app = at_a_prompt(&scratch).await;
    let (before, mut peak) = (app.memory(), 0_f64);
    app.type_text(&format!("{FLOOD} | head -c 100000000; echo End $((6 * 7))")).await;
    app.script("probe.watch(); probe.onTerminal('End 42').then(() => (probe.shownAt = 1))").await;
    let began = Instant::now();
    app.press("Enter").await;
    app.wait("the end of the output", async || {
        sleep(Duration::from_millis(200)).await;
        peak = peak.max(app.memory());
        app.script("return probe.shownAt").await.is_number()
    })
    .await;
    let seconds = began.elapsed().as_secs_f64();
    let longest = app.longest_gap().await;
    report.limit("100 MB through the terminal: longest frame gap, ms", longest, INSTANT);
    report.compare("The same: peak memory, against before it, MiB", before, peak, Plus(100.0));
    report.note("The same: time, s", seconds);

    app.type_text(FLOOD).await;
    app.press("Enter").await;
    app.settle().await;
    app.script(&format!("probe.interrupted = probe.interrupt('{PROMPT}')")).await;
    app.press("Control+c").await;
    let waited = app.numbers("[await probe.interrupted]").await[0];
    report.limit("Ctrl+C in such a flood to the prompt, ms", waited, INSTANT);
}

async fn at_a_prompt(scratch: &Scratch) -> App<'_> {
    set_prompt(scratch);
    let app = App::after_a_turn(scratch).await;
    open(&app).await;
    app.settle().await;
    app
}

pub fn set_prompt(scratch: &Scratch) {
    write(scratch.root().join("home/.bash_profile"), format!("PS1='{PROMPT} '"));
}

pub async fn open(app: &App<'_>) {
    app.press("Control+`").await;
    app.wait_for((".xterm-rows", PROMPT)).await;
}
