//! A served engine whose clock jumps, and which is killed.

use std::time::Duration;

use lectern_tests::*;

use super::{outcomes, schedule, worktrees_and_branches};

/// 2 January 2040, at midnight in UTC.
const START: u64 = 2_209_075_200;
const HOUR: u64 = 3600;

async fn hourly<'a>(scratch: &'a Scratch, flags: &[&str]) -> Clock<'a> {
    let mut clock = Clock::at(scratch, START + 600);
    clock.serve().await;
    let add = [&["add", "--cron", "@hourly", "--zone", "Europe/Berlin", "Look around"], flags];
    let (_, said) = schedule(scratch, &scratch.repository("app"), &add.concat(), 0).await;
    assert!(said.contains("2 Jan 2040 at 02:00 CET") && !said.contains("No engine"), "{said}");
    clock
}

#[tokio::test]
async fn each_time_runs_once_or_is_recorded_whatever_the_clock_does() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("Look", [hold(&gate), say("All is well.")]);
    let mut clock = hourly(&scratch, &["--make-up"]).await;
    let jump = async |clock: &Clock<'_>, time| {
        clock.set(START + time);
        scratch.schedules().await[0].take()
    };

    // From here on nobody asks, so it is the timer that starts the run.
    jump(&clock, HOUR - 2).await;
    gate.reached().await;
    jump(&clock, 2 * HOUR).await;
    assert_eq!(outcomes(&jump(&clock, 3 * HOUR).await), ["running", "skipped x 2"]);
    gate.open();
    scratch.schedule_after(2).await;

    let set_back = jump(&clock, HOUR).await;
    assert_eq!(outcomes(&set_back), ["completed", "skipped x 2"]);
    assert_eq!(set_back["next"], "2040-01-02T05:00:00+01:00");

    // The machine sleeps through three times, and then is off for two.
    jump(&clock, 6 * HOUR + 1800).await;
    scratch.schedule_after(4).await;
    clock.end("SIGTERM").await;
    clock.set(START + 8 * HOUR + 1800);
    clock.serve().await;
    eventually("a third run", async || scratch.model.requests().len() == 3).await;
    let listed = scratch.schedule_after(6).await;
    assert_eq!(outcomes(&listed)[2..], ["missed x 3", "completed", "missed x 2", "completed"]);
    assert_eq!(listed["runs"][2]["time"], "2040-01-02T05:00:00+01:00");
    assert_eq!(listed["runs"][5]["trigger"], "makeUp");

    let root = scratch.workspace("app");
    schedule(&scratch, &root, &["pause", "1"], 0).await;
    jump(&clock, 20 * HOUR + 1800).await;
    schedule(&scratch, &root, &["resume", "1"], 0).await;
    assert_eq!(scratch.schedule_after(6).await["next"], "2040-01-02T22:00:00+01:00");
    assert_eq!((scratch.model.requests().len(), worktrees_and_branches(&root)), (3, (0, 0)));
}

#[tokio::test]
async fn a_kill_around_the_start_of_a_run_neither_doubles_nor_hides_it() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("Look", [hold(&gate), say("All is well.")]);
    let mut clock = hourly(&scratch, &[]).await;
    let mut hours = 0;

    // In the middle of its turn, by a kill and by an orderly end.
    for signal in ["SIGKILL", "SIGTERM"] {
        hours += 1;
        clock.set(START + hours as u64 * HOUR);
        scratch.schedules().await;
        eventually("its request", async || scratch.model.requests().len() == hours).await;
        clock.end(signal).await;
        clock.serve().await;
        assert_eq!(outcomes(&scratch.schedule_after(hours).await), vec!["interrupted"; hours]);
        assert_eq!(worktrees_and_branches(&scratch.workspace("app")), (0, 0));
    }
    assert_eq!(scratch.model.requests().len(), 2);
    gate.open();

    // An engine that begins at the time starts the run at once, so these fall all over its start.
    for delay_ms in [0, 5, 20, 80, 250, 600, 1200] {
        hours += 1;
        let before = scratch.model.requests().len();
        clock.end("SIGTERM").await;
        clock.set(START + hours as u64 * HOUR);
        clock.serve().await;
        tokio::time::sleep(Duration::from_millis(delay_ms)).await;
        clock.end("SIGKILL").await;
        clock.serve().await;
        let outcome = outcomes(&scratch.schedule_after(hours).await).pop().unwrap();
        let sent = scratch.model.requests().len() - before;
        let is_right = matches!((&*outcome, sent), ("completed", 1) | ("interrupted", 0 | 1));
        assert!(is_right, "after {delay_ms} ms it is {outcome}, and was sent {sent} times");
    }
    let mut sessions = tokio::process::Command::from(scratch.host(&["sessions"]));
    assert_eq!(
        String::from_utf8(sessions.output().await.unwrap().stdout).unwrap().lines().count(),
        hours
    );
}
