//! A process and all that descends from it.
//!
//! No one sign finds them all: Codex gives commands groups and sessions of their own, gives MCP
//! servers a clean environment, and can die before either. So a process belongs to the family if it
//! is in the founder's session, carries the founder's mark, or is the child of one that belongs.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use nix::sys::signal::{Signal, kill};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};
use tokio::process::{Child, Command};
use tokio::time::{Instant, sleep};

const MARK: &str = "LECTERN_BACKEND";
const POLL: Duration = Duration::from_millis(25);
/// First a chance to tidy up, such as removing a lock file.
const STEPS: [(Signal, Duration); 2] =
    [(Signal::SIGTERM, Duration::from_millis(400)), (Signal::SIGKILL, Duration::from_secs(3))];

/// A process id with its start time, since ids are reused.
type Member = (Pid, u64);

/// Gives a program a session of its own, away from our terminal and its signals.
pub fn detach(command: &mut Command) {
    // SAFETY: `setsid` is async-signal-safe, and the closure allocates nothing.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(|| nix::unistd::setsid().map(drop).map_err(io::Error::from));
    }
}

/// Ends every process whose environment has `name=value`, and their descendants.
pub async fn end_marked(name: &str, value: &str) {
    // We were started by one of them, and would end ourselves.
    if std::env::var(name).is_ok_and(|ours| ours == value) {
        return;
    }
    let mark = format!("{name}={value}").into();
    Family { founder: None, mark, members: HashSet::new() }.end().await;
}

#[derive(Clone)]
pub(super) struct Family {
    founder: Option<Pid>,
    /// As it appears in an environment.
    mark: OsString,
    members: HashSet<Member>,
}

impl Family {
    /// Starts `command` as the first of a new family, and also gives its id.
    pub(super) fn found(command: &mut Command) -> io::Result<(Child, u32, Self)> {
        static FOUNDED: AtomicU32 = AtomicU32::new(0);
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let serial = FOUNDED.fetch_add(1, Ordering::Relaxed);
        let name = format!("{}-{time}-{serial}", std::process::id());
        detach(command);
        let child = command.env(MARK, &name).spawn()?;
        let founder = child.id().ok_or_else(|| io::Error::other("it has no process id"))?;
        let mark = format!("{MARK}={name}").into();
        Ok((
            child,
            founder,
            Self { founder: Some(Pid::from_u32(founder)), mark, members: HashSet::new() },
        ))
    }

    /// Notes who is alive now.
    pub(super) async fn count(&mut self) {
        let family = self.clone();
        match tokio::task::spawn_blocking(move || family.living()).await {
            Ok(members) => self.members = members,
            Err(error) => tracing::warn!(%error, "could not list Codex's processes"),
        }
    }

    /// Ends them all, including any that are born meanwhile.
    pub(super) async fn end(&mut self) {
        for (signal, patience) in STEPS {
            let deadline = Instant::now() + patience;
            let mut signalled = HashSet::new();
            loop {
                self.count().await;
                if self.members.is_empty() {
                    return;
                }
                for (pid, _) in self.members.iter().filter(|member| signalled.insert(**member)) {
                    let pid = nix::unistd::Pid::from_raw(pid.as_u32().cast_signed());
                    if let Err(error) = kill(pid, signal) {
                        tracing::debug!(%pid, %error, "could not signal a process");
                    }
                }
                if Instant::now() >= deadline {
                    break;
                }
                sleep(POLL).await;
            }
        }
        tracing::warn!(survivors = self.members.len(), "some of Codex's processes would not end");
    }

    fn living(&self) -> HashSet<Member> {
        let mut system = System::new();
        let details =
            ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        let identity = |process: &sysinfo::Process| (process.pid(), process.start_time());
        let belongs = |process: &sysinfo::Process| {
            self.members.contains(&identity(process))
                || (self.founder.is_some() && process.session_id() == self.founder)
                || process.environ().contains(&self.mark)
        };
        let all = system.processes();
        let descends = |process| {
            let lineage = std::iter::successors(Some(process), |child: &&sysinfo::Process| {
                all.get(&child.parent()?)
            });
            // A list taken while processes come and go can hold a loop.
            lineage.take(all.len()).any(belongs)
        };
        let alive = all.values().filter(|process| process.status() != ProcessStatus::Zombie);
        alive.filter(|process| descends(process)).map(identity).collect()
    }
}
