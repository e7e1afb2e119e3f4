//! All that runs in the sessions, and what becomes of it when a client leaves.

use std::collections::BTreeSet;

use lectern_model::{
    Activity, EndsWith, Leftover, LeftoverKind, Operation, OperationKind, Result, RunningWork,
    SessionId, TerminalProgram, WorkKind,
};

use crate::hub::{Engine, Hub};
use crate::{leftovers, roots, terminals, turns, worktrees};

/// In the order of their sessions.
pub async fn running_work(engine: &Engine) -> Result<Vec<RunningWork>> {
    let programs = terminals::terminal_programs(engine).await?;
    engine
        .with(move |hub| {
            let mut all = of_sessions(hub);
            for TerminalProgram { session, terminal, label } in programs {
                let is_kept = terminals::outlives_window(hub, terminal);
                let ends_with = if is_kept { EndsWith::Nothing } else { EndsWith::Window };
                all.push(RunningWork { session, kind: WorkKind::Terminal, label, ends_with });
            }
            for Operation { session, kind } in roots::operations(hub) {
                let (label, ends_with) = (doing(kind).to_owned(), EndsWith::Nothing);
                all.push(RunningWork { session, kind: WorkKind::Operation, label, ends_with });
            }
            all.sort_by_key(|work| work.session);
            Ok(all)
        })
        .await
}

/// All but operations, and the programs in terminals, which only the system knows of.
pub fn of_sessions(hub: &mut Hub) -> Vec<RunningWork> {
    let (leftovers, mut all) = (leftovers::listed(hub), Vec::new());
    let mut add = |session, kind, label: &str| {
        let ends_with = hub.ends_with(session);
        all.push(RunningWork { session, kind, label: label.to_owned(), ends_with });
    };
    for (session, conversation) in
        hub.conversations().filter_map(|(&id, it)| Some((hub.session(id).ok()?, it)))
    {
        match (session.turn_started_at, session.activity) {
            _ if session.setting_up => add(session.id, WorkKind::Setup, "Setting up its worktree"),
            _ if session.place_in_line.is_some() => add(session.id, WorkKind::Turn, "In line"),
            (Some(_), Activity::Waiting) => add(session.id, WorkKind::Waiting, "Waiting for you"),
            (Some(_), _) => add(session.id, WorkKind::Turn, "Working"),
            _ if conversation.checking.is_some() => {
                add(session.id, WorkKind::Task, "Running its check")
            }
            (None, _) => {}
        }
    }
    for session in turns::limit_waits(hub) {
        add(session, WorkKind::Limit, "Waiting for a usage limit to reset");
    }
    hub.holds().for_each(|(session, label)| add(session, WorkKind::Task, label));
    for Leftover { at, kind, label, .. } in leftovers {
        let kind = if kind == LeftoverKind::Agent { WorkKind::Agent } else { WorkKind::Command };
        add(at.session, kind, &label);
    }
    all
}

/// Whether any work would be held up by a machine that sleeps. A server that was left running
/// would keep it awake for ever, so commands do not count.
pub fn is_advancing(hub: &mut Hub) -> bool {
    use WorkKind::{Agent, Setup, Task, Turn};
    of_sessions(hub).iter().any(|work| {
        matches!(work.kind, Turn | Setup | Agent | Task)
            && hub.session(work.session).is_ok_and(|it| it.activity != Activity::Waiting)
    })
}

pub fn detach(hub: &mut Hub) -> Result<()> {
    if hub.detach_caller() {
        sessions_where(hub, |it| it == EndsWith::Window).into_iter().for_each(|it| hub.detach(it));
        terminals::keep_all(hub);
    } else if let Some(session) = hub.followed_by_caller() {
        // Its turn can have joined work that is the window's, such as a set-up.
        hub.detach(session);
    }
    Ok(())
}

/// Stops what ends with the window, if that has gone.
pub fn stop_unattended(hub: &mut Hub) -> Result<()> {
    if hub.has_local_window() {
        return Ok(());
    }
    terminals::close_with_window(hub);
    stop_where(hub, |it| it == EndsWith::Window)
}

pub fn stop_where(hub: &mut Hub, is_wanted: impl Fn(EndsWith) -> bool) -> Result<()> {
    for session in sessions_where(hub, is_wanted) {
        // A message that is in line waits for the next window, but not for the next `run`.
        if hub.ends_with(session) == EndsWith::Run {
            hub.edit_session(session, |it| it.waiting_message = None)?;
        }
        hub.stop_holds(session);
        turns::suspend_limit_wait(hub, session);
        turns::stop_work(hub, session)?;
        leftovers::stop_all(hub, session)?;
        worktrees::stop_setup(hub, session)?;
    }
    Ok(())
}

fn sessions_where(hub: &mut Hub, is_wanted: impl Fn(EndsWith) -> bool) -> BTreeSet<SessionId> {
    let all = of_sessions(hub).into_iter().filter(|work| is_wanted(work.ends_with));
    // A hold can outlast its session.
    all.map(|work| work.session).filter(|&id| hub.session(id).is_ok()).collect()
}

fn doing(kind: OperationKind) -> &'static str {
    match kind {
        OperationKind::Switch => "Switching the branch",
        OperationKind::Pull => "Pulling",
        OperationKind::Undo => "Undoing changes",
        OperationKind::Redo => "Redoing changes",
        OperationKind::Apply => "Applying to the workspace",
        OperationKind::Update => "Updating from the workspace",
        OperationKind::RemoveWorktree => "Removing the worktree",
    }
}
