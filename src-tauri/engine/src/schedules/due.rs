//! What a schedule has to do at a given time, whatever the clock has done since it last looked.
//! It reads no clock, and does no I/O.

use lectern_model::{RunOutcome, RunTrigger, Schedule, ScheduledRun};

use super::timetable::Timetable;

/// A run may start this late. After that, its time has been missed.
const GRACE_MS: f64 = 5.0 * 60_000.0;
/// A clock that goes back by less is waited for. One that goes back by more was wrong before.
const CORRECTION_MS: f64 = 3.0 * 3_600_000.0;
/// Missed times are counted no further.
const MOST_COUNTED: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Moment {
    pub now: f64,
    /// Set while the engine is up only for some command, and not for a window or `serve`. It then
    /// starts nothing that was due before it began.
    pub passing_since: Option<f64>,
    pub is_running: bool,
}

/// The schedule's times that are still to be dealt with, in order.
pub fn upcoming(
    schedule: &Schedule,
    timetable: &Timetable,
    after: f64,
) -> impl Iterator<Item = f64> {
    let has_run = |time| schedule.runs.iter().any(|run| run.at == time && run.session.is_some());
    timetable.after(after.max(schedule.covered_until)).filter(move |&time| !has_run(time))
}

/// Records the times that have gone by, and gives the run to start, if there is one.
pub fn advance(
    schedule: &mut Schedule,
    timetable: &Timetable,
    Moment { now, passing_since, is_running }: Moment,
) -> Option<(f64, RunTrigger)> {
    if now < schedule.covered_until - CORRECTION_MS {
        schedule.covered_until = now;
    }
    let fresh = upcoming(schedule, timetable, now - GRACE_MS).take_while(|&it| it <= now).last();
    let missed_until = fresh.map_or(now, |time| time - 1.0);
    let missed = upcoming(schedule, timetable, 0.0).take_while(|&it| it <= missed_until);
    let missed = Vec::from_iter(missed.take(MOST_COUNTED));
    if let Some(&first) = missed.first() {
        record(schedule, RunOutcome::Missed, first, missed.len() as u32);
        (schedule.covered_until, schedule.owes_run) = (missed_until, schedule.plan.make_up);
    }
    match fresh {
        Some(time) if passing_since.is_some_and(|since| time < since) => None,
        Some(time) if is_running => {
            record(schedule, RunOutcome::Skipped, time, 1);
            schedule.covered_until = time;
            None
        }
        Some(time) => {
            (schedule.covered_until, schedule.owes_run) = (time, false);
            Some((time, RunTrigger::Timetable))
        }
        None if is_running || passing_since.is_some() => None,
        None => std::mem::take(&mut schedule.owes_run).then_some((now, RunTrigger::MakeUp)),
    }
}

/// Times in a row that had no run for the same reason share an entry.
fn record(schedule: &mut Schedule, outcome: RunOutcome, at: f64, count: u32) {
    match schedule.runs.last_mut().filter(|last| last.outcome == outcome) {
        Some(last) => last.count = last.count.saturating_add(count),
        None => schedule.runs.push(ScheduledRun { at, count, outcome, ..ScheduledRun::default() }),
    }
}

#[cfg(test)]
mod tests {
    use lectern_model::SessionId;
    use proptest::prelude::*;

    use super::*;

    const MINUTE: f64 = 60_000.0;
    const HOUR: f64 = 60.0 * MINUTE;
    /// On the hour, and a day before Berlin's clocks go back.
    const START: f64 = 1_792_800_000_000.0;

    fn hourly(make_up: bool) -> Schedule {
        let mut schedule = Schedule { covered_until: START, ..Schedule::default() };
        schedule.plan.make_up = make_up;
        schedule
    }

    fn at(hours: f64) -> Moment {
        Moment { now: START + hours * HOUR, passing_since: None, is_running: false }
    }

    fn look(schedule: &mut Schedule, moment: Moment) -> Option<RunTrigger> {
        let timetable = Timetable::new("0 * * * *", "Europe/Berlin").unwrap();
        let (at, trigger) = advance(schedule, &timetable, moment)?;
        let (session, outcome) = (Some(SessionId(1)), RunOutcome::Completed);
        schedule.runs.push(ScheduledRun {
            at,
            count: 1,
            trigger,
            outcome,
            session,
            ..Default::default()
        });
        Some(trigger)
    }

    #[test]
    fn missed_times_are_made_up_once_and_only_by_an_engine_that_stays() {
        let schedule = &mut hourly(true);
        let passing = |hours| Moment { passing_since: Some(at(hours).now), ..at(hours) };
        assert_eq!(look(schedule, passing(3.5)), None);
        assert_eq!(look(schedule, Moment { is_running: true, ..at(4.5) }), None);
        assert_eq!(look(schedule, at(4.6)), Some(RunTrigger::MakeUp));
        assert_eq!(look(schedule, at(4.7)), None);
        assert_eq!(look(schedule, passing(7.01)), None);
        // A run that is on time makes up for the others too.
        assert_eq!(look(schedule, at(7.02)), Some(RunTrigger::Timetable));
        assert_eq!(look(schedule, at(7.5)), None);
        let history = schedule.runs.iter().map(|run| (run.outcome, run.count));
        use RunOutcome::{Completed, Missed};
        assert!(history.eq([(Missed, 4), (Completed, 1), (Missed, 2), (Completed, 1)]));
        assert_eq!(look(&mut hourly(false), at(3.5)), None);
    }

    #[test]
    fn a_clock_that_was_years_ahead_does_not_silence_it() {
        let schedule = &mut hourly(false);
        assert_eq!(look(schedule, at(100_000.0)), Some(RunTrigger::Timetable));
        assert_eq!(look(schedule, at(0.5)), None);
        assert_eq!(look(schedule, at(1.0)), Some(RunTrigger::Timetable));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn however_the_clock_jumps_no_time_runs_twice(
            jumps in prop::collection::vec((-20..24_i32, any::<bool>()), 1..40),
        ) {
            let (schedule, mut hours) = (&mut hourly(false), 0.0);
            for (quarters, is_running) in jumps {
                hours += f64::from(quarters) / 4.0;
                let started = look(schedule, Moment { is_running, ..at(hours) });
                prop_assert!(!is_running || started.is_none());
            }
            let ran = schedule.runs.iter().filter(|run| run.session.is_some());
            let mut ran = Vec::from_iter(ran.map(|run| run.at));
            ran.sort_by(f64::total_cmp);
            prop_assert!(ran.is_sorted_by(|one, next| one < next), "{:?}", ran);
        }

        #[test]
        fn as_time_passes_every_time_is_in_the_history_once(
            naps in prop::collection::vec((0..300_u32, any::<bool>()), 1..40),
        ) {
            let (schedule, mut minutes) = (&mut hourly(false), 0);
            for (nap, is_running) in naps {
                minutes += nap;
                look(schedule, Moment { now: START + f64::from(minutes) * MINUTE, is_running, ..at(0.0) });
                prop_assert_eq!(schedule.runs.iter().map(|run| run.count).sum::<u32>(), minutes / 60);
            }
        }
    }
}
