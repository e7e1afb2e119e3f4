//! The times that a cron line names in a zone. It reads no clock.

use croner::parser::{CronParser, FixedTimeRule};
use croner::{Cron, CronError, JobType};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use lectern_model::{Code, Result};

const LINE_BYTES: usize = 500;
const FORM: &str = "Give five fields (minute, hour, day of the month, month, day of the week), such as \"30 2 * * MON-FRI\".";

pub struct Timetable {
    cron: Cron,
    zone: TimeZone,
}

impl Timetable {
    pub fn new(line: &str, zone: &str) -> Result<Self> {
        Ok(Self { cron: parse(line.trim())?, zone: zone_named(zone.trim())? })
    }

    /// As the zone database spells it.
    pub fn zone_name(&self) -> &str {
        self.zone.iana_name().unwrap_or("UTC")
    }

    /// Every later time, in order.
    pub fn after(&self, time: f64) -> impl Iterator<Item = f64> + use<'_> {
        let first = instant(time).and_then(|time| self.next(time));
        std::iter::successors(first, |&time| self.next(time)).map(|it| it.as_millisecond() as f64)
    }

    /// As in cron, a line with a `*` or a step for its minute or hour follows the time that passes.
    /// One that names times of day runs once at each, whatever daylight saving does to the clocks.
    fn next(&self, after: Timestamp) -> Option<Timestamp> {
        let start = after.to_zoned_datetime(self.zone.clone());
        if self.cron.determine_job_type() == JobType::IntervalWildcard {
            return Some(self.cron.find_next_occurrence(&start, false).ok()?.timestamp());
        }
        // The library would drop a time whose gap ends on another day, as Greenland's does.
        let mut civil = start.datetime();
        loop {
            civil = self.cron.find_next_occurrence(&civil, false).ok()?;
            let readings = self.zone.to_ambiguous_timestamp(civil);
            let is_gap = matches!(readings.offset(), AmbiguousOffset::Gap { .. });
            let earlier = readings.earlier().ok()?;
            let time =
                if is_gap { self.zone.following(earlier).next()?.timestamp() } else { earlier };
            if time > after {
                return Some(time);
            }
        }
    }
}

/// `time` in a zone, by `strftime`'s `format`. A zone that is not known is taken for UTC.
pub fn local_time(time: f64, zone: &str, format: &str) -> String {
    let zone = zone_named(zone).unwrap_or(TimeZone::UTC);
    let local = |time: Timestamp| -> ZonedDateTime { time.to_zoned_datetime(zone) };
    instant(time).map(local).map(|it| it.strftime(format).to_string()).unwrap_or_default()
}

/// The name of this process's zone, if it has one.
pub fn system_zone() -> Option<String> {
    // A system that names no zone keeps UTC.
    let zone = TimeZone::try_system().unwrap_or(TimeZone::UTC);
    let is_utc = zone.to_fixed_offset().is_ok_and(|offset| offset.seconds() == 0);
    zone.iana_name().or(is_utc.then_some("UTC")).map(str::to_owned)
}

fn instant(time: f64) -> Option<Timestamp> {
    Timestamp::from_second((time / 1000.0).floor() as i64).ok()
}

fn parse(line: &str) -> Result<Cron> {
    let refuse = |fault: String| Code::BadRequest.because(format!("{fault}. {FORM}"));
    if line.len() > LINE_BYTES {
        return Err(refuse(format!("The cron line is longer than {LINE_BYTES} characters")));
    }
    match line.split_whitespace().count() {
        5 => {}
        1 if line.starts_with('@') => {}
        0 => return Err(refuse("The cron line is empty".into())),
        1 => return Err(refuse(format!("The cron line \"{line}\" has only one field"))),
        count => return Err(refuse(format!("The cron line \"{line}\" has {count} fields"))),
    }
    let parser = CronParser::builder().fixed_time_rule(FixedTimeRule::NoWildcard).build();
    parser.parse(line).map_err(|error| {
        let cause = match error {
            _ if line.starts_with('@') => {
                "the names are @hourly, @daily, @weekly, @monthly and @yearly".to_owned()
            }
            CronError::InvalidPattern(cause)
            | CronError::IllegalCharacters(cause)
            | CronError::ComponentError(cause) => faulty_field(&parser, line).unwrap_or(cause),
            other => other.to_string(),
        };
        refuse(format!("The cron line \"{line}\" is not valid: {}", cause.trim_end_matches('.')))
    })
}

/// The library does not say which field it refuses, so each is tried alone.
fn faulty_field(parser: &CronParser, line: &str) -> Option<String> {
    let fields = [
        ("minute", "0 to 59"),
        ("hour", "0 to 23"),
        ("day of the month", "1 to 31"),
        ("month", "1 to 12, or JAN to DEC"),
        ("day of the week", "0 to 7, or SUN to SAT"),
    ];
    line.split_whitespace().zip(fields).enumerate().find_map(|(place, (field, (name, range)))| {
        let mut alone = ["*"; 5];
        alone[place] = field;
        let is_faulty = parser.parse(&alone.join(" ")).is_err();
        is_faulty.then(|| format!("its {name} is \"{field}\", and can be {range}"))
    })
}

fn zone_named(name: &str) -> Result<TimeZone> {
    let found = (name.len() <= LINE_BYTES).then(|| TimeZone::get(name).ok()).flatten();
    found.filter(|zone| !zone.is_unknown()).ok_or_else(|| {
        let name: String = name.chars().take(60).collect();
        Code::BadRequest.because(match jiff::tz::db().is_definitively_empty() {
            true => format!("This machine knows no time zones, so not \"{name}\" either. Install tzdata, or use UTC."),
            false => format!("No time zone is named \"{name}\". Give a name such as Europe/Paris or UTC."),
        })
    })
}

#[cfg(test)]
mod tests {
    use jiff::civil::DateTime;
    use proptest::prelude::*;

    use super::*;

    const MINUTE: f64 = 60_000.0;
    /// With gaps of half an hour, of two hours, at midnight, over midnight and of a whole day.
    const ZONES: [&str; 9] = [
        "Europe/Berlin",
        "America/New_York",
        "Australia/Lord_Howe",
        "Antarctica/Troll",
        "America/Havana",
        "America/Nuuk",
        "Pacific/Apia",
        "Pacific/Chatham",
        "Africa/Casablanca",
    ];

    fn times(line: &str, zone: &str, after: &str, count: usize) -> Vec<String> {
        let after = after.parse::<Timestamp>().unwrap().as_millisecond() as f64;
        let timetable = Timetable::new(line, zone).unwrap();
        let shown = |time| local_time(time, zone, "%a %d %H:%M%:z");
        timetable.after(after).take(count).map(shown).collect()
    }

    #[test]
    fn a_line_means_what_it_does_to_cron() {
        let next =
            |line| times(line, "UTC", "2026-03-01T12:00:00.5Z", 3).join(", ").replace("+00:00", "");
        for (line, expected) in [
            ("30 2 * * mon-FRI", "Mon 02 02:30, Tue 03 02:30, Wed 04 02:30"),
            ("0 0 * * 0", "Sun 08 00:00, Sun 15 00:00, Sun 22 00:00"),
            ("0 0 * * 7", "Sun 08 00:00, Sun 15 00:00, Sun 22 00:00"),
            ("0 0 * * 6-7", "Sat 07 00:00, Sun 08 00:00, Sat 14 00:00"),
            ("0 0 10 * FRI", "Fri 06 00:00, Tue 10 00:00, Fri 13 00:00"),
            ("*/20 12 * * *", "Sun 01 12:20, Sun 01 12:40, Mon 02 12:00"),
            ("0 12 29 feb *", "Tue 29 12:00, Sun 29 12:00, Fri 29 12:00"),
            (" @hourly\r\n", "Sun 01 13:00, Sun 01 14:00, Sun 01 15:00"),
            ("0 0 30 2 *", ""),
        ] {
            assert_eq!(next(line), expected, "{line}");
        }
    }

    #[test]
    fn a_time_of_day_comes_once_when_the_clocks_change() {
        let berlin = |line, after, count| times(line, "Europe/Berlin", after, count);
        let (spring, autumn) = ("2026-03-28T23:45:00Z", "2026-10-24T23:45:00Z");
        assert_eq!(berlin("30 2 * * *", spring, 2), ["Sun 29 03:00+02:00", "Mon 30 02:30+02:00"]);
        assert_eq!(berlin("30 2 * * *", autumn, 2), ["Sun 25 02:30+02:00", "Mon 26 02:30+01:00"]);
        assert_eq!(berlin("30 * * * *", spring, 2), ["Sun 29 01:30+01:00", "Sun 29 03:30+02:00"]);
        assert_eq!(berlin("30 * * * *", autumn, 2), ["Sun 25 02:30+02:00", "Sun 25 02:30+01:00"]);
        assert_eq!(times("30 23 * * SAT", "America/Nuuk", spring, 1), ["Sun 29 00:00-01:00"]);
    }

    #[test]
    fn a_refusal_names_what_is_wrong() {
        for (line, zone, said) in [
            ("", "UTC", "is empty"),
            ("0 0 2 * * *", "UTC", "has 6 fields"),
            ("0 24 * * *", "UTC", "its hour is \"24\""),
            ("*/0 * * * *", "UTC", "its minute is \"*/0\""),
            ("0 0 * * funday", "UTC", "its day of the week is \"funday\""),
            ("@reboot", "UTC", "@daily"),
            ("@daily", "Mars/Olympus", "No time zone is named \"Mars/Olympus\""),
            ("@daily", "../../etc/localtime", "No time zone"),
            ("@daily", "", "No time zone"),
        ] {
            let refusal = Timetable::new(line, zone).err().unwrap().message;
            assert!(refusal.contains(said), "{line}: {refusal}");
        }
        assert_eq!(Timetable::new("@daily", "europe/paris").unwrap().zone_name(), "Europe/Paris");
    }

    /// Watches a wall clock for two days, a quarter of an hour at a time. A time of day is due when
    /// the clock first reaches or passes it, and any other line whenever the clock shows a match.
    fn watched(
        zone: &TimeZone,
        start: f64,
        is_daily: bool,
        wanted: impl Fn(DateTime) -> bool,
    ) -> Vec<f64> {
        let quarter = jiff::SignedDuration::from_mins(15);
        let clock = |time: f64| zone.to_datetime(instant(time).unwrap());
        let steps = |count: i32| (1..=count).map(|step| f64::from(step) * 15.0 * MINUTE);
        let mut highest = steps(12).map(|back| clock(start - back)).fold(clock(start), Ord::max);
        let mut is_due = |time: f64| {
            let (shown, mut has_passed) = (clock(time), false);
            while highest < shown {
                highest = highest.checked_add(quarter).unwrap();
                has_passed |= wanted(highest);
            }
            if is_daily { has_passed } else { wanted(shown) }
        };
        steps(192).map(|ahead| start + ahead).filter(|&time| is_due(time)).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn around_any_change_of_the_clocks_it_agrees_with_watching_one(
            zone in prop::sample::select(&ZONES[..]),
            change in 0..40_usize,
            quarters_before in 0..100_u8,
            minutes in prop::sample::subsequence(vec![0_i8, 15, 30, 45], 1..3),
            hours in prop::sample::subsequence(vec![0_i8, 1, 2, 3, 4, 12, 23], 0..3),
            days in prop::sample::subsequence(vec![0_i8, 1, 2, 3, 4, 5, 6], 0..7),
        ) {
            let field = |values: &[i8]| match values {
                [] => "*".to_owned(),
                _ => Vec::from_iter(values.iter().map(i8::to_string)).join(","),
            };
            let line = format!("{} {} * * {}", field(&minutes), field(&hours), field(&days));
            let timetable = Timetable::new(&line, zone).unwrap();
            let changes = timetable.zone.following("2010-01-01T00:00:00Z".parse().unwrap());
            let change = changes.take(change + 1).last().unwrap().timestamp().as_millisecond();
            // A zone's file can end with a change of nothing, at the last second of 32-bit time.
            let quarter = (change as f64 / (15.0 * MINUTE)).floor() - f64::from(quarters_before);
            let start = quarter * 15.0 * MINUTE;
            let has = |values: &[i8], value| values.is_empty() || values.contains(&value);
            let wanted = |it: DateTime| {
                let day = it.weekday().to_sunday_zero_offset();
                has(&minutes, it.minute()) && has(&hours, it.hour()) && has(&days, day)
            };
            let found = timetable.after(start).take_while(|&it| it <= start + 48.0 * 60.0 * MINUTE);
            let expected = watched(&timetable.zone, start, !hours.is_empty(), wanted);
            prop_assert_eq!(Vec::from_iter(found), expected, "{}", line);
        }

        #[test]
        fn any_line_is_refused_or_gives_rising_times(line in "([0-9*,/LW#?@é-]{1,4} ){5}") {
            if let Ok(timetable) = Timetable::new(&line, "America/Havana") {
                let times = Vec::from_iter([1.8e12].into_iter().chain(timetable.after(1.8e12)).take(3));
                prop_assert!(times.is_sorted_by(|one, next| one < next));
            }
        }
    }
}
