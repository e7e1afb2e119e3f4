//! A workspace's named lines for the shell, such as its tests or its dev server.
//!
//! To run one and learn how it went: [`run_action`], and then [`terminals::outcome`].

mod suggested;

use std::sync::Arc;

use lectern_model::{
    Code, Outgoing, Result, SessionId, Terminal, TerminalId, TerminalSize, TerminalState,
    WorkspaceAction, WorkspaceId, WorkspaceLines,
};
pub use suggested::suggested_lines;

use crate::hub::{Engine, Hub};
use crate::{shell, terminals, turns, worktrees};

/// Each has a digit for its key.
const ACTION_LIMIT: usize = 9;
const NAME_CHARS: usize = 40;

/// Held while an action starts, so that a key that repeats starts it once.
#[derive(Default)]
struct Starting(Arc<tokio::sync::Mutex<()>>);

pub fn workspace_lines(hub: &mut Hub, workspace: WorkspaceId) -> Result<WorkspaceLines> {
    let workspace = hub.workspace(workspace)?;
    Ok(WorkspaceLines {
        setup: worktrees::setup_line(workspace),
        actions: workspace.actions.clone(),
    })
}

pub fn set_workspace_lines(
    hub: &mut Hub,
    workspace: WorkspaceId,
    lines: WorkspaceLines,
) -> Result<()> {
    let WorkspaceLines { setup, actions } = checked(lines)?;
    hub.edit_workspace(workspace, |it| {
        worktrees::set_setup_line(it, &setup);
        it.actions = actions;
    })?;
    hub.save();
    Ok(())
}

/// Runs it in a terminal, which replaces that of its last run. If it still runs, gives that one.
pub async fn run_action(
    engine: &Engine,
    session: SessionId,
    name: String,
    size: TerminalSize,
) -> Result<TerminalId> {
    let starting = engine.with(|hub| Ok(hub.state::<Starting>().0.clone())).await?;
    let _alone = starting.lock().await;
    let found = engine.with(move |hub| {
        let actions = &hub.workspace(hub.session(session)?.workspace)?.actions;
        let action = actions.iter().find(|it| it.name == name).cloned().ok_or_else(|| {
            Code::NotFound.because(format!("No action is named {name}. Add it under Actions."))
        })?;
        let is_run = |it: &Terminal| it.session == session && it.line.is_some() && it.name == name;
        Ok((action, terminals::list(hub).into_iter().find(is_run)))
    });
    let (action, last) = found.await?;
    if let Some(running) = last.as_ref().filter(|it| it.state == TerminalState::Running) {
        return Ok(running.id);
    }
    let id = terminals::start(engine, session, Some(action), size).await?;
    if let Some(last) = last {
        engine.with(move |hub| terminals::close_terminal(hub, last.id)).await?;
    }
    Ok(id)
}

/// Sends, or queues, a message with the line and the end of its output.
pub async fn send_action_failure(engine: &Engine, terminal: TerminalId) -> Result<()> {
    let all = engine.with(|hub| Ok(terminals::list(hub))).await?;
    let Terminal { session, name, line, state, .. } =
        all.into_iter().find(|it| it.id == terminal).ok_or_else(terminals::closed)?;
    if line.is_none() || !matches!(state, TerminalState::Exited { code } if code != 0) {
        return Err(Code::BadRequest.because("That is not an action that failed."));
    }
    let report = terminals::outcome(engine, terminal).await?.report();
    let text = format!("The action \"{name}\" failed. Find the cause, and fix it.\n\n{report}");
    engine.with(move |hub| turns::submit(hub, session, Outgoing::from(text))).await
}

/// Trims every name and line, and refuses what could not be run or told apart.
fn checked(WorkspaceLines { setup, actions }: WorkspaceLines) -> Result<WorkspaceLines> {
    let refuse = |reason: String| Err(Code::BadRequest.because(reason));
    if actions.len() > ACTION_LIMIT {
        return refuse(format!("There can be {ACTION_LIMIT} actions at most. Remove some."));
    }
    shell::check_line("The set-up command", &setup)?;
    let mut kept = Vec::<WorkspaceAction>::new();
    for action in actions {
        let (name, line) = (action.name.trim().to_owned(), action.line.trim().to_owned());
        if name.is_empty() || name.chars().count() > NAME_CHARS {
            return refuse(format!("Give each action a name of 1 to {NAME_CHARS} characters."));
        } else if line.is_empty() {
            return refuse(format!("The action {name} has no command. Give it one."));
        } else if kept.iter().any(|it| it.name == name) {
            return refuse(format!("Two actions are named {name}. Rename one."));
        }
        shell::check_line(&format!("The command of {name}"), &line)?;
        kept.push(WorkspaceAction { name, line });
    }
    Ok(WorkspaceLines { setup: setup.trim().to_owned(), actions: kept })
}
