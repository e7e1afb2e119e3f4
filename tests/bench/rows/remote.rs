//! A host that is 100 ms away, and many hosts at work at once.

use std::process::Command;
use std::time::{Duration, Instant};

use lectern_model::MAX_ATTEMPTS;
use lectern_tests::{
    Gate, Remote, Scratch, Step, add_file, hold, say_gated, say_paced, say_paced_in_steps, texts,
};
use serde_json::json;

use super::streaming::{codex_lag, millis};
use super::typing::floor_key_to_paint;
use super::{long, terminal};
use crate::app::App;
use crate::report::Target::{Plus, Times};
use crate::report::{Report, percentile};

const ONE_WAY: Duration = Duration::from_millis(50);
const ONE_WAY_MS: f64 = ONE_WAY.as_millis() as f64;
const BLOCKS: u32 = 4550;
const HOSTS: usize = 20;
const SESSIONS_PER_HOST: usize = 5;
const ATTEMPT_HOSTS: usize = 4;

pub async fn remote(report: &mut Report) {
    let floor = floor_key_to_paint().await;
    let own_lag = codex_lag(&texts::paragraph(4000)).await;
    let (scratch, stored) = (Scratch::new(), Scratch::new());
    let remote = Remote::start(&scratch).await;
    stored.store_sessions_with_folds(&[BLOCKS, long::SHORT]);
    remote.sh(&format!("cp -r '{}/data' .lectern/", stored.lectern_home().display()));
    remote.write(remote.home().join(".bash_profile"), format!("PS1='{} '", terminal::PROMPT));
    let app = App::lectern(&scratch).await;
    let url = remote.url(&stored.workspace("app"));
    let long = app.call("open_remote", json!({"url": url})).await.as_u64().unwrap();
    let (short, host) = (long + 1, long >> 24);
    app.call("show_session", json!({"session": short})).await;
    app.call("show_session", json!({"session": long})).await;
    app.answered(&format!("End of block {BLOCKS}.")).await;

    let near = long::switch(&app, BLOCKS).await;
    remote.delay(ONE_WAY);
    let far = long::switch(&app, BLOCKS).await;
    let work = "100 ms of round trip: switch to 2,000 messages, against none, ms";
    report.compare(work, near, far, Plus(4.0 * ONE_WAY_MS));

    let (long_bytes, took) = catch_up(&app, &scratch, &remote, host, "first").await;
    app.call("show_session", json!({"session": short})).await;
    app.answered(&format!("End of block {}.", long::SHORT)).await;
    let (short_bytes, _) = catch_up(&app, &scratch, &remote, host, "second").await;
    let work = "The same: catching up on 2 KB after 2,000 messages, against 2, KB";
    report.compare(work, short_bytes, long_bytes, Times(1.2));
    report.note("The same: its time, with ssh's login, ms", took);

    let work = "The same: a streamed character's lag, p95, against Codex's, ms";
    report.compare(work, own_lag, lag(&app, &scratch).await, Plus(ONE_WAY_MS + 50.0));
    app.settle().await;
    report.compare("The same: key to paint, p95, ms", floor, app.key_to_paint().await, Times(2.0));

    // A new page, as the probe times the keys of only one thing.
    app.reload().await;
    app.instrument().await;
    terminal::open(&app).await;
    app.settle().await;
    app.script("probe.watchEchoes()").await;
    let work = "The same: key to echo in the terminal, p95, against the round trip, ms";
    report.compare(work, 2.0 * ONE_WAY_MS, app.time_keys().await, Plus(50.0));
}

pub async fn hosts(report: &mut Report) {
    let floor = floor_key_to_paint().await;
    let (scratch, start) = (Scratch::new(), Gate::new());
    let remotes = streaming_hosts(&scratch, &start, HOSTS).await;
    let app = App::after_a_turn(&scratch).await;
    let urls = Vec::from_iter(remotes.iter().map(|it| it.url(&it.repository("app"))));
    let urls = json!(urls);
    let fill = format!(
        "probe.filled = 0;
        for (const url of {urls}) (async () => {{
            const first = await probe.call('open_remote', {{ url }});
            await probe.call('send', {{ session: first, text: 'stream' }});
            for (let n = 1; n < {SESSIONS_PER_HOST}; n++) {{
                // A host's first workspace has the id of its first session.
                const session = await probe.call('new_session', {{ workspace: first }});
                await probe.call('send', {{ session, text: 'stream' }});
            }}
            probe.filled++;
        }})().catch((failure) => document.body.append(JSON.stringify(failure)))"
    );
    app.script(&fill).await;
    app.wait_until(&format!("probe.filled === {HOSTS}")).await;
    let streams = || scratch.model.requests().iter().filter(|it| it.prompt() == "stream").count();
    app.wait("every turn", async || streams() == HOSTS * SESSIONS_PER_HOST).await;
    start.open();
    app.wait_for("[data-block=assistant][data-state=running]").await;
    app.settle().await;
    let latency = app.key_to_paint().await;
    app.wait_for_count("[role=tab] [data-mark=running]", HOSTS * SESSIONS_PER_HOST).await;
    let work = "Key to paint beside twenty hosts with five running sessions each, p95, ms";
    report.compare(work, floor, latency, Times(2.0));
    report.note("The same: memory, MiB", app.memory());
}

/// A full group of attempts on each of four hosts, each attempt with a file changed.
pub async fn attempts(report: &mut Report) {
    let floor = floor_key_to_paint().await;
    let (scratch, start) = (Scratch::new(), Gate::new());
    let remotes = streaming_hosts(&scratch, &start, ATTEMPT_HOSTS).await;
    scratch.model.on("stream", [add_file("long.md", &texts::mixed(5000)), hold(&start), stream()]);
    let app = App::after_a_turn(&scratch).await;
    let attempts = vec![json!({"model": null, "effort": null}); MAX_ATTEMPTS];
    let plan =
        json!({"attempts": attempts, "base": "HEAD", "withUncommitted": false, "check": null});
    let draft = json!({"text": "stream", "images": []});
    for remote in &remotes {
        let url = remote.url(&remote.repository("app"));
        let session = app.call("open_remote", json!({"url": url})).await;
        let args = json!({"session": session, "draft": draft, "plan": plan, "anyway": false});
        let started = app.call("start_attempts", args).await;
        app.call("show_session", json!({"session": started["sessions"][0]})).await;
    }
    let held =
        || scratch.model.requests().iter().filter(|it| !it.tool_results().is_empty()).count();
    app.wait("every attempt", async || held() == ATTEMPT_HOSTS * MAX_ATTEMPTS).await;
    start.open();
    app.wait_for("[data-block=assistant][data-state=running]").await;
    app.settle().await;
    let work = "Key to paint beside 32 attempts on four hosts, p95, ms";
    report.compare(work, floor, app.key_to_paint().await, Times(2.0));

    app.click_button("Compare attempts…").await;
    app.wait_for_count("aside [aria-label=Diffs]", 3).await;
    app.type_into("[aria-label='Follow-up for all attempts']", "").await;
    app.settle().await;
    app.script("probe.keys.length = 0").await;
    let work = "The same in a follow-up, under three live answers and diffs, ms";
    report.compare(work, floor, app.time_keys().await, Times(2.0));
    let working = ("[role=treeitem]", "8 attempts, 8 at work");
    assert_eq!(app.texts(working).await.len(), ATTEMPT_HOSTS, "the streams outlast the typing");
}

/// 80 characters a second, which is a real model's pace.
fn stream() -> Step {
    say_paced(texts::mixed(50_000), 5)
}

/// Hosts that are 100 ms away. Their model answers "stream" once `start` is opened.
async fn streaming_hosts(scratch: &Scratch, start: &Gate, count: usize) -> Vec<Remote> {
    scratch.model.on("stream", [hold(start), stream()]);
    let mut remotes = Vec::new();
    for n in 0..count {
        let remote = Remote::named(scratch, &format!("host{n}")).await;
        remote.delay(ONE_WAY);
        // Real hosts have processors of their own, so these give way to the window.
        let pids = remote.processes("").into_iter().map(|process| process.pid.to_string());
        Command::new("renice").args(["-n", "19", "-p"]).args(pids).output().unwrap();
        remotes.push(remote);
    }
    remotes
}

/// From a retry to the end of an answer that went on meanwhile: the KB that came, and the ms.
async fn catch_up(
    app: &App<'_>,
    scratch: &Scratch,
    remote: &Remote,
    host: u64,
    word: &str,
) -> (f64, f64) {
    let (gate, last) = (Gate::new(), format!("The {word} is over."));
    let rest = format!("{}\n\n{last}", texts::paragraph(2000));
    scratch.model.on(word, [say_gated("Begun. ", &gate, &rest)]);
    app.send(word).await;
    app.wait_for(("[data-block=assistant][data-state=running]", "Begun.")).await;
    app.settle().await;
    remote.refuse(true);
    remote.kill_ssh();
    gate.open();
    app.settle().await;
    let (before, began) = (remote.bytes_received(), Instant::now());
    remote.refuse(false);
    app.call("retry_host", json!({"host": host})).await;
    app.answered(&last).await;
    let took = began.elapsed().as_secs_f64() * 1000.0;
    app.settle().await;
    ((remote.bytes_received() - before) as f64 / 1000.0, took)
}

/// From the model to the end of the frame, for words in the middle of a stream.
async fn lag(app: &App<'_>, scratch: &Scratch) -> f64 {
    let gates = Vec::from_iter((0..40).map(|_| Gate::new()));
    gates.iter().for_each(Gate::open);
    let marks = Vec::from_iter((0..gates.len()).map(|n| format!("Mark{n}.")));
    // Their lengths differ, so that the marks fall at every point between two frames.
    let part = |(n, mark)| format!("{mark} {}", "and so on ".repeat(20 + n % 7));
    let parts = gates.iter().zip(marks.iter().enumerate().map(part));
    scratch.model.on("marks", [say_paced_in_steps(100, parts)]);
    app.script(&format!("probe.watchWords({})", json!(marks))).await;
    app.send("marks").await;
    // Asking the page sooner would hold it up.
    gates[gates.len() - 1].reached().await;
    app.wait_until(&format!("probe.words.length === {}", marks.len())).await;
    let mut lags = Vec::new();
    for (gate, shown) in gates.iter().zip(app.numbers("probe.words").await) {
        lags.push(shown - millis(gate.reached_at().await));
    }
    percentile(&lags, 95)
}
