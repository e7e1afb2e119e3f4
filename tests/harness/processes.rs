//! Finding and ending the processes that a test has started.

use std::path::Path;

use nix::errno::Errno;
use nix::sys::signal::Signal;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// A living process.
#[derive(Debug, Clone)]
pub struct Process {
    pub pid: u32,
    pub parent: Option<u32>,
    /// Its arguments, joined by spaces.
    pub command: String,
}

fn list(which: ProcessesToUpdate) -> System {
    let details = ProcessRefreshKind::nothing().without_tasks();
    let details = details.with_environ(UpdateKind::Always).with_cmd(UpdateKind::Always);
    let mut system = System::new();
    system.refresh_processes_specifics(which, true, details);
    system
}

/// Those whose environment names `folder`, which only one test knows of.
pub(crate) fn marked_with(folder: &Path) -> Vec<Process> {
    let folder = folder.to_string_lossy();
    let system = list(ProcessesToUpdate::All);
    let marked = system.processes().values().filter(|process| {
        process.environ().iter().any(|variable| variable.to_string_lossy().contains(&*folder))
    });
    let describe = |process: &sysinfo::Process| Process {
        pid: process.pid().as_u32(),
        parent: process.parent().map(Pid::as_u32),
        command: process.cmd().join(" ".as_ref()).to_string_lossy().into_owned(),
    };
    marked.map(describe).collect()
}

/// In rounds, since they can fork meanwhile, and would write into what is being removed.
pub(crate) fn end_marked_with(folder: &Path) {
    for _ in 0..100 {
        let survivors = marked_with(folder);
        if survivors.is_empty() {
            return;
        }
        survivors.iter().for_each(|process| kill(process.pid));
    }
}

/// A program that an engine is starting looks like it for a moment.
pub(crate) fn engine_among(all: &[Process]) -> Option<u32> {
    let is_child = |process: &Process| all.iter().any(|it| Some(it.pid) == process.parent);
    all.iter().find(|process| !is_child(process)).map(|process| process.pid)
}

/// Whether the process is alive, and not merely waiting to be reaped.
pub fn is_running(pid: u32) -> bool {
    status(pid).is_some_and(|status| status != ProcessStatus::Zombie)
}

/// Whether the process has stopped, or is gone.
pub(crate) fn is_frozen(pid: u32) -> bool {
    matches!(status(pid), None | Some(ProcessStatus::Stop | ProcessStatus::Zombie))
}

fn status(pid: u32) -> Option<ProcessStatus> {
    let pid = Pid::from_u32(pid);
    list(ProcessesToUpdate::Some(&[pid])).process(pid).map(sysinfo::Process::status)
}

/// Sends a signal such as "SIGTERM" to a process that the test started, if it is still there.
pub fn signal(pid: u32, name: &str) {
    let pid = nix::unistd::Pid::from_raw(pid.cast_signed());
    let sent = nix::sys::signal::kill(pid, name.parse::<Signal>().unwrap());
    assert!(matches!(sent, Ok(()) | Err(Errno::ESRCH)), "{name} to {pid}: {sent:?}");
}

/// `kill -9`.
pub fn kill(pid: u32) {
    signal(pid, "SIGKILL");
}
