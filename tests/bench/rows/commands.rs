//! Turns that run very many commands, or one that prints very much.

use std::time::Duration;

use lectern_tests::{Gate, Scratch, command, hold, say, together};
use tokio::time::sleep;

use super::rest::floor_memory;
use super::streaming::{AFTERMATH, LAST};
use crate::app::App;
use crate::report::Target::Times;
use crate::report::{INSTANT, Report};
use crate::size::size;

/// How many the model asks for in each of its replies.
const COMMANDS_PER_REPLY: usize = 5;

pub async fn commands(report: &mut Report) {
    let (scratch, count) = (Scratch::new(), size("LECTERN_COMMANDS", 500));
    let build = |n| command(format!("seq --format='Compiling module %g of part {n}' 20"));
    let all = Vec::from_iter((0..count).map(build));
    let replies = all.chunks(COMMANDS_PER_REPLY).map(|some| together(some.to_vec()));
    let replies = Vec::from_iter(replies.chain([say(LAST)]).map(|reply| (Gate::new(), reply)));
    scratch.model.on("build", replies.iter().flat_map(|(gate, reply)| [hold(gate), reply.clone()]));
    replies.iter().for_each(|(gate, _)| gate.open());
    let app = App::after_a_turn(&scratch).await;
    app.script("probe.watch()").await;
    app.send("build").await;
    // Asking the page sooner would hold it up, and one wait for the whole turn could give up.
    for (gate, _) in &replies {
        gate.reached().await;
    }
    app.script(&format!("await probe.turnEnded('{LAST}')")).await;
    sleep(AFTERMATH).await;
    let longest = app.longest_gap().await;
    let results = scratch.model.request("build").await.tool_results();
    let ran = results.iter().filter(|it| it.contains("Compiling module 20")).count();
    assert_eq!(ran, count, "every command runs");
    report.limit(&format!("{count} commands in a turn: longest frame gap, ms"), longest, INSTANT);
}

pub async fn flood(report: &mut Report) {
    let floor = floor_memory().await;
    let scratch = Scratch::new();
    // Codex leaves the first moment's output out of its deltas.
    let print = "sleep 1; yes 'compiling one more module of the project, with no warning' | head -c 20000000";
    scratch.model.on("print", [command(print), say(LAST)]);
    let app = App::after_a_turn(&scratch).await;
    app.send("print").await;
    app.script(&format!("probe.watch('{LAST}')")).await;
    let mut peak: f64 = 0.0;
    let shown = async || app.script("return probe.shownAt").await.is_number();
    app.wait("the end of the output", async || {
        sleep(Duration::from_millis(200)).await;
        peak = peak.max(app.memory());
        shown().await
    })
    .await;
    app.answered(LAST).await;
    let longest = app.longest_gap().await;
    report.limit("A command that prints 20 MB: longest frame gap, ms", longest, INSTANT);
    report.compare("The same: peak memory, MiB", floor, peak.max(app.memory()), Times(1.5));
    let files = scratch.lectern_home().join("data/store/sessions/1").read_dir().unwrap();
    let kept: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    report.note("The same: output that Codex passed on, MB", kept as f64 / 1e6);
}
