//! What processes cost, from Linux's `/proc`, and what their folders do.

use std::fs::{DirEntry, read_dir, read_to_string};
use std::path::Path;
use std::process::Command;

use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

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
    let switches = |thread: DirEntry| {
        let status = read_to_string(thread.path().join("status")).unwrap_or_default();
        let is_counted = status.strip_prefix("Name:\t").is_some_and(&is_wanted);
        let lines = status.lines().filter(|_| is_counted);
        let counts = lines.filter_map(|line| line.split_once("ctxt_switches:"));
        counts.map(|(_, count)| count.trim().parse::<u64>().unwrap()).sum::<u64>()
    };
    entries(&[pid], "task").into_iter().map(switches).sum()
}

pub fn threads(pids: &[u32]) -> usize {
    entries(pids, "task").len()
}

/// Their open files, sockets and pipes.
pub fn handles(pids: &[u32]) -> usize {
    entries(pids, "fd").len()
}

/// The files and folders that they have inotify watch.
pub fn watches(pids: &[u32]) -> usize {
    let about = |handle: DirEntry| read_to_string(handle.path()).unwrap_or_default();
    entries(pids, "fdinfo").into_iter().map(|it| about(it).matches("inotify wd:").count()).sum()
}

/// Their children that have ended, and that they have not waited for.
pub fn zombies(pids: &[u32]) -> usize {
    let (mut system, details) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let ended = system.processes().values().filter(|it| it.status() == ProcessStatus::Zombie);
    ended.filter(|it| it.parent().is_some_and(|parent| pids.contains(&parent.as_u32()))).count()
}

/// The room that a folder takes, in MiB.
pub fn disk(folder: &Path) -> f64 {
    let printed = Command::new("du").arg("-sk").arg(folder).output().unwrap().stdout;
    let kibibytes = String::from_utf8_lossy(&printed).split('\t').next().map(str::parse::<f64>);
    kibibytes.unwrap().unwrap() / 1024.0
}

/// The machine's load over the last minute.
pub fn load() -> f64 {
    System::load_average().one
}

fn entries(pids: &[u32], folder: &str) -> Vec<DirEntry> {
    let list = |pid| read_dir(format!("/proc/{pid}/{folder}")).unwrap().flatten();
    pids.iter().flat_map(list).collect()
}

fn read(pid: u32, file: &str) -> String {
    read_to_string(format!("/proc/{pid}/{file}")).expect("a measured process is still running")
}
