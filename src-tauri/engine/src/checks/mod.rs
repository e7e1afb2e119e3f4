//! A session's check, such as its tests. It runs after each turn that changed files, and the
//! session's work is not over until it is.

mod cycle;
mod running;
mod staleness;

use lectern_model::{
    BlockRef, Check, CheckCommand, CheckState, Code, Content, Result, SessionId, WorkspaceId,
};

use crate::hub::{Engine, Hub, HubEvent};
use crate::shell::{self, Outcome};
use crate::{threads, turns};

/// Trims a check's line, and refuses one that could not run in the workspace.
pub fn validated(hub: &Hub, workspace: WorkspaceId, mut check: Check) -> Result<Check> {
    if let CheckCommand::Line { line } = &mut check.command {
        *line = line.trim().to_owned();
    }
    let line = line_of(hub, workspace, &check.command)?;
    shell::check_line("The check", &line)?;
    if line.is_empty() {
        return Err(Code::BadRequest.because("The check has no command. Give it one."));
    }
    if check.repairs > Check::MAX_REPAIRS {
        let most = Check::MAX_REPAIRS;
        return Err(Code::BadRequest.because(format!("Ask for {most} rounds of repair at most.")));
    }
    Ok(check)
}

/// Runs nothing. A verdict goes with the command that gave it, and so does a run that is under way.
pub fn set_check(hub: &mut Hub, session: SessionId, check: Option<Check>) -> Result<()> {
    let own = hub.session(session)?;
    let check = check.map(|check| validated(hub, own.workspace, check)).transpose()?;
    let is_same = own.check.as_ref().map(|it| &it.command) == check.as_ref().map(|it| &it.command);
    if !is_same {
        stop_check(hub, session)?;
    }
    hub.edit_session(session, |it| {
        it.check = check;
        it.verdict.take_if(|_| !is_same);
    })?;
    hub.save();
    Ok(())
}

/// Like [`set_check`], and it runs after the next turn even if that changes nothing.
pub fn require_check(hub: &mut Hub, session: SessionId, check: Check) -> Result<()> {
    check_idle(hub, session)?;
    set_check(hub, session, Some(check))?;
    cycle::of(hub, session).is_due = true;
    Ok(())
}

/// Keeps a turn that changes nothing from passing for one that has mended a failure.
pub fn require_unless_passed(hub: &mut Hub, session: SessionId) -> Result<()> {
    if hub.session(session)?.verdict.as_ref().is_some_and(|it| it.state != CheckState::Passed) {
        cycle::of(hub, session).is_due = true;
    }
    Ok(())
}

/// Runs it by hand, for its verdict alone. Returns once it has started, or is in line.
pub async fn run_check(engine: &Engine, session: SessionId) -> Result<()> {
    threads::check_root(engine, session).await?;
    engine
        .with(move |hub| {
            if hub.session(session)?.check.is_none() {
                return Err(Code::BadRequest.because("This session has no check. Set one first."));
            }
            check_idle(hub, session)?;
            if hub.session(session)?.setting_up {
                return Err(Code::BadRequest.because("Wait for the set-up to end, or stop it."));
            }
            cycle::begin_by_hand(hub, session)
        })
        .await
}

/// Unlike Stop, it lets the session's queue go on.
pub fn stop_check(hub: &mut Hub, session: SessionId) -> Result<()> {
    hub.session(session)?;
    cycle::forget(hub, session);
    if let Some(checking) = hub.loaded(session).and_then(|it| it.checking.as_ref()) {
        checking.stop.cancel();
    }
    Ok(())
}

/// Sends, or queues, a message with the line and the end of its output.
pub async fn send_check_failure(engine: &Engine, session: SessionId) -> Result<()> {
    let verdict = engine.with(move |hub| Ok(hub.session(session)?.verdict.clone())).await?;
    let none = || Code::BadRequest.because("The check has not failed. Run it first.");
    let verdict = verdict.filter(|it| is_repairable(it.state)).ok_or_else(none)?;
    let entry = engine.entry(BlockRef { session, parent: None, id: verdict.block }).await?;
    let Content::Command { command, .. } = entry.block.content else { return Err(none()) };
    let outcome = Outcome::new(command.line, command.exit_code, &entry.text);
    let message = cycle::repair_request(verdict.state, &outcome, None);
    engine.with(move |hub| turns::submit(hub, session, message)).await
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    if let HubEvent::Started = event {
        let cut = hub.sessions().filter(|it| it.verdict.as_ref().is_some_and(running::is_running));
        for id in Vec::from_iter(cut.map(|it| it.id)) {
            hub.edit_session(id, |session| {
                session.verdict.iter_mut().for_each(|it| it.state = CheckState::Stopped);
            })?;
        }
    }
    cycle::listen(hub, event)?;
    staleness::listen(hub, event);
    Ok(())
}

/// Whether the fault can lie in the agent's work.
fn is_repairable(state: CheckState) -> bool {
    matches!(state, CheckState::Failed | CheckState::TimedOut)
}

fn line_of(hub: &Hub, workspace: WorkspaceId, command: &CheckCommand) -> Result<String> {
    let actions = &hub.workspace(workspace)?.actions;
    match command {
        CheckCommand::Line { line } => Ok(line.clone()),
        CheckCommand::Action { name } => {
            let line = actions.iter().find(|it| it.name == *name).map(|it| it.line.clone());
            line.ok_or_else(|| {
                Code::NotFound.because(format!(
                    "No action is named {name}. Add it under Actions, or choose another check."
                ))
            })
        }
    }
}

fn check_idle(hub: &mut Hub, session: SessionId) -> Result<()> {
    match hub.conversation(session)?.is_busy() {
        true => Err(Code::BadRequest
            .because("The session is running a turn or its check. Wait for that, or stop it.")),
        false => Ok(()),
    }
}
