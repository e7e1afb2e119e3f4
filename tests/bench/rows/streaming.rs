//! Text that arrives fast, and much of it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use lectern_codex::{Choices, Codex, Event, Message, Signal};
use lectern_tests::{Gate, Scratch, command, eventually, hold, say, say_paced_until, texts};
use serde_json::Value;
use tokio::time::sleep;

use super::rest::floor_memory;
use crate::app::App;
use crate::report::Target::{Plus, Times};
use crate::report::{FRAME, Report, percentile};
use crate::usage;

const SMALL: usize = 100_000;
const DELTA_CHARS: u32 = 16;
const DELTAS_PER_SECOND: u32 = 500;
/// At the pace above, a megabyte would take over two minutes.
const FAST_DELTAS_PER_SECOND: u32 = 5000;
/// What is put off until the text has ended counts too.
const AFTERMATH: Duration = Duration::from_secs(1);
/// Ends each answer.
const LAST: &str = "Finis";

/// What one streamed answer cost.
struct Cost {
    cpu: f64,
    codex_cpu: f64,
    gaps: Vec<f64>,
    lag: f64,
}

pub async fn stream(report: &mut Report) {
    let text = texts::mixed(SMALL);
    let (floor_cpu, floor_gap) = floor(&text).await;
    let Cost { cpu, codex_cpu, gaps, lag } = lectern(&text, DELTAS_PER_SECOND).await;
    report.compare("Streaming 100 KB of markdown: CPU, s", floor_cpu, cpu, Times(1.5));
    report.note("The same: Codex's CPU, s", codex_cpu);
    report.compare("The same: frame gap, p95, ms", floor_gap, percentile(&gaps, 95), Times(1.5));
    let longest = percentile(&gaps, 100);
    report.compare(
        "The same: longest gap, against the floor's p95, ms",
        floor_gap,
        longest,
        Times(6.0),
    );
    let own = codex_lag(&text).await;
    report.compare(
        "The same: last character's lag, against Codex's, ms",
        own,
        lag,
        Plus(3.0 * FRAME),
    );
}

pub async fn scale(report: &mut Report, name: &str, text: fn(usize) -> String) {
    let small = lectern(&text(SMALL), FAST_DELTAS_PER_SECOND).await;
    let large = lectern(&text(10 * SMALL), FAST_DELTAS_PER_SECOND).await;
    report.compare(
        &format!("One 1 MB {name} against 100 KB: CPU, s"),
        small.cpu,
        large.cpu,
        Times(12.0),
    );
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
    let longest = percentile(&app.numbers("probe.stop()").await, 100);
    report.limit("A command that prints 20 MB: longest frame gap, ms", longest, 6.0 * FRAME);
    report.compare("The same: peak memory, MiB", floor, peak.max(app.memory()), Times(1.5));
    let files = scratch.lectern_home().join("data/store/sessions/1").read_dir().unwrap();
    let kept: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    report.note("The same: output that Codex passed on, MB", kept as f64 / 1e6);
}

/// The floor's CPU and the 95th percentile of its frame gaps.
async fn floor(text: &str) -> (f64, f64) {
    let scratch = Scratch::new();
    let floor = App::floor(&scratch).await;
    floor.script(&format!("window.text = {}", Value::from(text))).await;
    floor.settle().await;
    let (before, pace) = (floor.cpu(), DELTAS_PER_SECOND * DELTA_CHARS);
    floor.script(&format!("probe.watch(); probe.append(text, {pace})")).await;
    sleep(Duration::from_secs(text.len() as u64) / pace).await;
    floor.wait_until("probe.shownAt").await;
    sleep(AFTERMATH).await;
    let gaps = floor.numbers("probe.stop()").await;
    (floor.cpu() - before, percentile(&gaps, 95))
}

async fn lectern(text: &str, pace: u32) -> Cost {
    let (scratch, [start, end]) = scripted(text, pace);
    let app = App::after_a_turn(&scratch).await;
    app.send("stream").await;
    start.reached().await;
    let (before, codex_before) = (app.cpu(), usage::cpu(&app.codex()));
    app.script(&format!("probe.watch('{LAST}')")).await;
    start.open();
    let sent_at = millis(end.reached_at().await);
    // Asking the page sooner would be counted as its work.
    app.wait_until("probe.shownAt && !document.querySelector('[data-state=running]')").await;
    sleep(AFTERMATH).await;
    let gaps = app.numbers("probe.stop()").await;
    let (cpu, codex_cpu) = (app.cpu() - before, usage::cpu(&app.codex()) - codex_before);
    Cost { cpu, codex_cpu, gaps, lag: app.numbers("[probe.shownAt]").await[0] - sent_at }
}

/// From the model's last delta to Codex's, with no Lectern.
pub async fn codex_lag(text: &str) -> f64 {
    let (scratch, [start, end]) = scripted(text, DELTAS_PER_SECOND);
    // When the latest delta came, and whether the turn has ended.
    let state = Arc::new(Mutex::new((SystemTime::now(), false)));
    let noted = state.clone();
    let note = move |signal| match signal {
        Signal::Event(envelope) => match envelope.event {
            Event::Delta { .. } => noted.lock().unwrap().0 = SystemTime::now(),
            Event::TurnEnded(_) => noted.lock().unwrap().1 = true,
            _ => {}
        },
        Signal::Exited { .. } => {}
    };
    let codex = Codex::spawn(scratch.launch(&scratch.workspace("app")), note).await.unwrap();
    let thread = codex.start_thread(&Default::default()).await.unwrap();
    let message = Message { text: "stream".into(), ..Message::default() };
    start.open();
    codex.start_turn(&thread.id, &message, &Choices::default()).await.unwrap();
    eventually("the turn's end", async || state.lock().unwrap().1).await;
    let received_at = millis(state.lock().unwrap().0);
    received_at - millis(end.reached_at().await)
}

/// The model waits at the first gate, and passes the second just before its last delta.
fn scripted(text: &str, pace: u32) -> (Scratch, [Gate; 2]) {
    let (scratch, start, end) = (Scratch::new(), Gate::new(), Gate::new());
    end.open();
    let answer = say_paced_until(text, pace, &end, &format!("\n\n{LAST}"));
    scratch.model.on("stream", [hold(&start), answer]);
    (scratch, [start, end])
}

pub fn millis(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0
}
