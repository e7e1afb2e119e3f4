//! Text that arrives fast, and much of it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use lectern_codex::{Choices, Codex, Event, Message, Signal};
use lectern_tests::{Gate, Scratch, eventually, hold, say_paced, say_paced_until, texts};
use serde_json::Value;
use tokio::time::sleep;

use crate::app::App;
use crate::report::Target::{AtMost, Plus, Times};
use crate::report::{FRAME, Report, percentile};
use crate::usage;

const SMALL: usize = 100_000;
pub const DELTA_CHARS: u32 = 16;
const DELTAS_PER_SECOND: u32 = 500;
/// At the pace above, a megabyte would take over two minutes.
const FAST_DELTAS_PER_SECOND: u32 = 5000;
/// What is put off until the text has ended counts too.
pub const AFTERMATH: Duration = Duration::from_secs(1);
/// Ends a turn's last answer.
pub const LAST: &str = "Finis";
/// That of Lectern's transcript, in pixels.
pub const COLUMN: u32 = 720;

/// What one streamed turn cost.
struct Cost {
    cpu: f64,
    codex_cpu: f64,
    gaps: Vec<f64>,
    lag: f64,
}

pub async fn stream(report: &mut Report) {
    let text = texts::mixed(SMALL);
    let (floor_cpu, floor_gaps) = floor(&text).await;
    let compare = |report: &mut Report, shape: &str, cost: &Cost| {
        let work = format!("Streaming 100 KB of markdown as {shape}: CPU, s");
        report.compare(&work, floor_cpu, cost.cpu, Times(1.4));
        for (what, percent, target) in
            [("longest frame gap", 100, AtMost(50.0)), ("frame gap, p95", 95, Times(1.5))]
        {
            let [base, gap] = [&floor_gaps, &cost.gaps].map(|gaps| percentile(gaps, percent));
            report.compare(&format!("As {shape}: {what}, ms"), base, gap, target);
        }
    };
    compare(report, "ten answers", &lectern(&in_parts(&text, 10), DELTAS_PER_SECOND).await);
    let one = lectern(&[&text], DELTAS_PER_SECOND).await;
    compare(report, "one answer", &one);
    report.note("The same: Codex's CPU, s", one.codex_cpu);
    let own = codex_lag(&text).await;
    report.compare(
        "The same: last character's lag, against Codex's, ms",
        own,
        one.lag,
        Plus(3.0 * FRAME),
    );
}

pub async fn scale(report: &mut Report, name: &str, text: fn(usize) -> String) {
    let small = lectern(&[&text(SMALL)], FAST_DELTAS_PER_SECOND).await;
    let large = lectern(&[&text(10 * SMALL)], FAST_DELTAS_PER_SECOND).await;
    report.compare(
        &format!("One 1 MB {name} against 100 KB: CPU, s"),
        small.cpu,
        large.cpu,
        Times(12.0),
    );
}

/// Cuts it before headings, into parts of about the same length.
fn in_parts(text: &str, count: usize) -> Vec<&str> {
    let start = |part: usize| {
        let from = text.len() * part / count;
        text[from..].find("## ").map_or(text.len(), |further| from + further)
    };
    (0..count).map(|part| &text[start(part)..start(part + 1)]).collect()
}

/// The floor's CPU and its frame gaps.
async fn floor(text: &str) -> (f64, Vec<f64>) {
    let scratch = Scratch::new();
    let floor = App::floor(&scratch).await;
    assert_eq!(floor.script(&format!("return probe.narrow({COLUMN})")).await, COLUMN);
    floor.script(&format!("window.text = {}", Value::from(text))).await;
    floor.settle().await;
    let (before, pace) = (floor.cpu(), DELTAS_PER_SECOND * DELTA_CHARS);
    floor.script(&format!("probe.watch(); probe.append(text, {pace})")).await;
    sleep(Duration::from_secs(text.len() as u64) / pace).await;
    floor.wait_until("probe.shownAt").await;
    sleep(AFTERMATH).await;
    let gaps = floor.numbers("probe.stop()").await;
    (floor.cpu() - before, gaps)
}

async fn lectern(answers: &[&str], pace: u32) -> Cost {
    let (scratch, [start, end]) = scripted(answers, pace);
    let app = App::after_a_turn(&scratch).await;
    app.send("stream").await;
    start.reached().await;
    let (before, codex_before) = (app.cpu(), usage::cpu(&app.codex()));
    app.script(&format!("probe.watch('{LAST}')")).await;
    start.open();
    let sent_at = millis(end.reached_at().await);
    // Asking the page sooner would be counted as its work.
    app.wait_until("probe.shownAt && !document.querySelector('[data-mark=running]')").await;
    sleep(AFTERMATH).await;
    let gaps = app.numbers("probe.stop()").await;
    let (cpu, codex_cpu) = (app.cpu() - before, usage::cpu(&app.codex()) - codex_before);
    Cost { cpu, codex_cpu, gaps, lag: app.numbers("[probe.shownAt]").await[0] - sent_at }
}

/// From the model's last delta to Codex's, with no Lectern.
pub async fn codex_lag(text: &str) -> f64 {
    let (scratch, [start, end]) = scripted(&[text], DELTAS_PER_SECOND);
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
fn scripted(answers: &[&str], pace: u32) -> (Scratch, [Gate; 2]) {
    let (scratch, start, end) = (Scratch::new(), Gate::new(), Gate::new());
    end.open();
    let (last, earlier) = answers.split_last().unwrap();
    let last = say_paced_until(last, pace, &end, &format!("\n\n{LAST}"));
    let earlier = earlier.iter().map(|text| say_paced(text, pace));
    scratch.model.on("stream", [hold(&start)].into_iter().chain(earlier).chain([last]));
    (scratch, [start, end])
}

pub fn millis(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0
}
