//! What processes cost, from Linux's `/proc`.

use std::fs::read_to_string;

/// The unit of the times in `/proc`, on every Linux.
const TICKS_PER_SECOND: f64 = 100.0;

/// Their proportional set size, in MiB.
pub fn memory(pids: &[u32]) -> f64 {
    let kibibytes = |pid| {
        let rollup = read(pid, "smaps_rollup");
        let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<f64>().unwrap()
    };
    pids.iter().copied().map(kibibytes).sum::<f64>() / 1024.0
}

/// Their user and system time so far, in seconds.
pub fn cpu(pids: &[u32]) -> f64 {
    let ticks = |pid| {
        let stat = read(pid, "stat");
        let after_name = stat.rsplit_once(") ").unwrap().1.split(' ');
        after_name.skip(11).take(2).map(|time| time.parse::<f64>().unwrap()).sum::<f64>()
    };
    pids.iter().copied().map(ticks).sum::<f64>() / TICKS_PER_SECOND
}

/// How often the living threads with a wanted name have been switched away from, which follows
/// every wake-up.
pub fn wake_ups(pid: u32, is_wanted: impl Fn(&str) -> bool) -> u64 {
    let switches = |thread: std::fs::DirEntry| {
        let status = read_to_string(thread.path().join("status")).unwrap_or_default();
        let is_counted = status.strip_prefix("Name:\t").is_some_and(&is_wanted);
        let lines = status.lines().filter(|_| is_counted);
        let counts = lines.filter_map(|line| line.split_once("ctxt_switches:"));
        counts.map(|(_, count)| count.trim().parse::<u64>().unwrap()).sum::<u64>()
    };
    std::fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten().map(switches).sum()
}

/// The machine's load over the last minute.
pub fn load() -> f64 {
    sysinfo::System::load_average().one
}

fn read(pid: u32, file: &str) -> String {
    read_to_string(format!("/proc/{pid}/{file}")).expect("a measured process is still running")
}
