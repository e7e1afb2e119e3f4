//! What runs in the terminals, and where, as the system tells it.

use std::path::Path;

use lectern_config::blocking;
use lectern_model::{
    Code, Result, SessionId, Terminal, TerminalId, TerminalProgram, TerminalState,
};
use nix::unistd::{Pid, getpgid};
use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use super::{Terminals, pty_of};
use crate::hub::Engine;

const LABEL_CHARS: usize = 300;

/// Every action that runs, and every job of a shell. A shell at its prompt is no program.
pub async fn terminal_programs(engine: &Engine) -> Result<Vec<TerminalProgram>> {
    programs_in(engine, Path::new("/")).await
}

/// Fails while a terminal runs a program in the session's root.
pub async fn check_quiet(engine: &Engine, session: SessionId) -> Result<()> {
    let root = engine.with(move |hub| hub.root(session)).await?;
    programs_in(engine, &root).await?.first().map_or(Ok(()), |TerminalProgram { label, .. }| {
        Err(Code::BadRequest
            .because(format!("A terminal there still runs {label}. Stop it first.")))
    })
}

/// Those of the sessions whose root lies in `folder`.
async fn programs_in(engine: &Engine, folder: &Path) -> Result<Vec<TerminalProgram>> {
    let folder = folder.to_owned();
    let running = engine.with(move |hub| {
        let all = hub.peek::<Terminals>().into_iter().flat_map(|it| it.open.values());
        let all = all.filter(|it| it.terminal.state == TerminalState::Running);
        let all =
            all.filter(|it| hub.root(it.terminal.session).is_ok_and(|it| it.starts_with(&folder)));
        Ok(Vec::from_iter(all.map(|it| (it.terminal.clone(), it.pty.pid))))
    });
    let running = running.await?;
    if running.is_empty() {
        return Ok(Vec::new());
    }
    blocking(move || {
        let system = look(ProcessesToUpdate::All, |it| it.with_cmd(UpdateKind::Always));
        let programs = running.into_iter().flat_map(|(Terminal { id, session, line, .. }, pid)| {
            let labels = line.map_or_else(|| jobs_of(&system, pid), |line| vec![line]);
            labels.into_iter().map(move |label| {
                let label = label.chars().take(LABEL_CHARS).collect();
                TerminalProgram { session, terminal: id, label }
            })
        });
        Ok(programs.collect())
    })
    .await
}

/// The folder of the program in front, or else of the shell. Nothing once they have ended.
pub async fn terminal_folder(engine: &Engine, terminal: TerminalId) -> Result<Option<String>> {
    let Some(pty) = pty_of(engine, terminal).await? else { return Ok(None) };
    let Some(front) = pty.foreground() else { return Ok(None) };
    let mut pids = Vec::from([front, pty.pid].map(listed_as));
    pids.dedup();
    blocking(move || {
        let system = look(ProcessesToUpdate::Some(&pids), |it| it.with_cwd(UpdateKind::Always));
        let folder = pids.iter().find_map(|&pid| system.process(pid)?.cwd());
        Ok(folder.map(|folder| folder.to_string_lossy().into_owned()))
    })
    .await
}

/// A shell gives each job a process group, in front or not. What its prompt runs stays in its own.
fn jobs_of(system: &System, shell: Pid) -> Vec<String> {
    let group = |it: &Process| getpgid(Some(Pid::from_raw(it.pid().as_u32().cast_signed()))).ok();
    let children = system.processes().values().filter(|it| it.parent() == Some(listed_as(shell)));
    let living = children.filter(|it| it.status() != ProcessStatus::Zombie);
    let mut jobs: Vec<_> = living.filter_map(|it| Some((group(it)?, it))).collect();
    jobs.retain(|&(group, _)| group != shell);
    jobs.sort_by_key(|&(group, it)| (group, it.pid()));
    jobs.dedup_by_key(|&mut (group, _)| group);
    let label = |it: &Process| match it.cmd() {
        [] => it.name().to_owned(),
        words => words.join(" ".as_ref()),
    };
    jobs.into_iter().map(|(_, it)| label(it).to_string_lossy().into_owned()).collect()
}

fn look(
    which: ProcessesToUpdate,
    details: impl FnOnce(ProcessRefreshKind) -> ProcessRefreshKind,
) -> System {
    let mut system = System::new();
    let details = details(ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(which, true, details);
    system
}

fn listed_as(pid: Pid) -> sysinfo::Pid {
    sysinfo::Pid::from_u32(pid.as_raw().cast_unsigned())
}
