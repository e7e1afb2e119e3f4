//! The sessions' terminals. They belong to the engine, so they outlast any page that shows them.
//!
//! A client asks for output, and is sent none unasked. So its pace sets the program's, and no
//! queue grows anywhere between the two.

mod backlog;
mod programs;
mod pty;

use std::collections::BTreeMap;
use std::sync::Arc;

use lectern_config::blocking;
use lectern_model::{
    Code, Error, Result, SessionId, Terminal, TerminalId, TerminalOutput, TerminalReplay,
    TerminalSize, TerminalState, Update, WorkspaceAction,
};
use nix::sys::signal::Signal;
use portable_pty::CommandBuilder;
pub use programs::{check_quiet, terminal_folder, terminal_programs};
use pty::Pty;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::hub::{Engine, Hub, HubEvent};
use crate::shell::{self, Outcome};
use crate::{ports, threads};

/// These describe the terminal that Lectern was started from.
const FOREIGN: [&str; 6] = ["COLUMNS", "LINES", "STY", "TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE"];
const OWN: [(&str, &str); 3] =
    [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("TERM_PROGRAM", "Lectern")];

#[derive(Default)]
struct Terminals {
    open: BTreeMap<TerminalId, Open>,
    last: TerminalId,
    /// From Keep working until the window is back.
    are_kept: bool,
}

struct Open {
    terminal: Terminal,
    pty: Arc<Pty>,
    /// Dropping it ends the program.
    stop: Option<DropGuard>,
    /// Cancelled once the latest write is over.
    written: Option<CancellationToken>,
    /// A window on another machine opened it.
    is_detached: bool,
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::ClientReady(client) => {
            if hub.is_local_window(client) {
                hub.state::<Terminals>().are_kept = false;
            }
            let terminals = list(hub);
            hub.tell_client(client, Update::Terminals { terminals });
        }
        HubEvent::Deleted(session) => close_where(hub, |it| it.session == session),
        _ => {}
    }
    Ok(())
}

pub fn list(hub: &mut Hub) -> Vec<Terminal> {
    hub.state::<Terminals>().open.values().map(|it| it.terminal.clone()).collect()
}

pub async fn open_terminal(
    engine: &Engine,
    session: SessionId,
    size: TerminalSize,
) -> Result<TerminalId> {
    start(engine, session, None, size).await
}

/// Runs an action, or else the login shell, in a new terminal in the session's root.
pub async fn start(
    engine: &Engine,
    session: SessionId,
    action: Option<WorkspaceAction>,
    size: TerminalSize,
) -> Result<TerminalId> {
    let shell = engine.environment.shell();
    let command = command_for(engine, session, action.as_ref()).await?;
    let name = shell.rsplit('/').next().unwrap_or(&shell).to_owned();
    let failed = move |error| {
        Code::ExecFailed
            .because(format!("Could not start your shell, {shell}: {error}. Check SHELL."))
    };
    let (pty, exit) = blocking(move || Pty::spawn(command, size).map_err(failed)).await?;
    // An interactive shell ignores SIGTERM, and passes a hang-up on to its jobs.
    let signal = if action.is_some() { Signal::SIGTERM } else { Signal::SIGHUP };
    let (name, line) = action.map_or((name, None), |it| (it.name, Some(it.line)));
    engine
        .with(move |hub| {
            let (pty, stop) = (Arc::new(pty), CancellationToken::new());
            hub.session(session)?;
            let is_detached = hub.is_caller_detached();
            let Terminals { open, last, .. } = hub.state();
            *last = last.next();
            let id = *last;
            let terminal = Terminal { id, session, name, line, state: TerminalState::Running };
            open.insert(
                id,
                Open {
                    terminal,
                    pty: pty.clone(),
                    stop: Some(stop.clone().drop_guard()),
                    written: None,
                    is_detached,
                },
            );
            tell(hub);
            hub.engine().spawn(|engine| async move {
                let state = pty.run(exit, stop, signal).await;
                engine.post(move |hub| note_end(hub, id, state));
                Ok(())
            });
            Ok(id)
        })
        .await
}

/// Waits for a terminal's program to end. One whose terminal is closed meanwhile was stopped.
pub async fn outcome(engine: &Engine, id: TerminalId) -> Result<Outcome> {
    let found = engine.with(move |hub| {
        let open = hub.state::<Terminals>().open.get(&id).ok_or_else(closed)?;
        Ok((open.terminal.line.clone().unwrap_or_default(), open.pty.clone()))
    });
    let (line, pty) = found.await?;
    let code = match pty.ending().await {
        TerminalState::Exited { code } => Some(code),
        TerminalState::Running | TerminalState::Stopped => None,
    };
    Ok(pty.with_output(|printed| Outcome::new(line, code, printed)))
}

pub async fn replay_terminal(engine: &Engine, terminal: TerminalId) -> Result<TerminalReplay> {
    let nothing = TerminalReplay { parts: Vec::new(), next: 0.0 };
    Ok(pty_of(engine, terminal).await?.map_or(nothing, |pty| pty.replay()))
}

pub async fn read_terminal(
    engine: &Engine,
    terminal: TerminalId,
    from: f64,
    ahead: u32,
) -> Result<TerminalOutput> {
    let Some(pty) = pty_of(engine, terminal).await? else { return Ok(TerminalOutput::Ended) };
    Ok(pty.read(from as usize, ahead).await)
}

/// Writes keep the order of their calls, since a remote window does not wait for each key.
pub async fn write_terminal(engine: &Engine, terminal: TerminalId, bytes: Vec<u8>) -> Result<()> {
    let written = CancellationToken::new();
    let _turn = written.clone().drop_guard();
    let found = engine.with(move |hub| {
        let open = hub.state::<Terminals>().open.get_mut(&terminal);
        Ok(open.map(|open| (open.pty.clone(), open.written.replace(written))))
    });
    let Some((pty, before)) = found.await? else { return Ok(()) };
    if let Some(before) = before {
        before.cancelled().await;
    }
    pty.write(&bytes).await.map_err(broken)
}

pub fn resize_terminal(hub: &mut Hub, terminal: TerminalId, size: TerminalSize) -> Result<()> {
    let open = hub.state::<Terminals>().open.get(&terminal);
    open.map_or(Ok(()), |open| open.pty.resize(size).map_err(broken))
}

pub fn stop_terminal(hub: &mut Hub, terminal: TerminalId) -> Result<()> {
    hub.state::<Terminals>().open.entry(terminal).and_modify(|open| open.stop = None);
    Ok(())
}

pub fn close_terminal(hub: &mut Hub, terminal: TerminalId) -> Result<()> {
    close_where(hub, |it| it.id == terminal);
    Ok(())
}

pub fn keep_all(hub: &mut Hub) {
    hub.state::<Terminals>().are_kept = true;
}

pub fn outlives_window(hub: &mut Hub, terminal: TerminalId) -> bool {
    let Terminals { open, are_kept, .. } = hub.state();
    *are_kept || open.get(&terminal).is_some_and(|it| it.is_detached)
}

pub fn close_with_window(hub: &mut Hub) {
    let mut own = list(hub);
    own.retain(|it| !outlives_window(hub, it.id));
    close_where(hub, |it| own.contains(it));
}

/// Ends what they run, too.
pub fn close_where(hub: &mut Hub, is_wanted: impl Fn(&Terminal) -> bool) {
    let open = &mut hub.state::<Terminals>().open;
    let before = open.len();
    open.retain(|_, it| !is_wanted(&it.terminal));
    if open.len() < before {
        tell(hub);
    }
}

async fn command_for(
    engine: &Engine,
    session: SessionId,
    action: Option<&WorkspaceAction>,
) -> Result<CommandBuilder> {
    let root = threads::check_root(engine, session).await?;
    let mut command = CommandBuilder::new(engine.environment.shell());
    let variables = match action {
        Some(action) => {
            command.args(["-c", &action.line]);
            shell::variables(engine, session).await?
        }
        // It is not marked, so what the user detaches from it, such as tmux, outlives Lectern.
        None => {
            command.arg("-l");
            let ports = engine.with(move |hub| ports::variables(hub, session)).await?;
            [engine.environment.variables().await, ports].concat()
        }
    };
    variables.into_iter().for_each(|(name, value)| command.env(name, value));
    FOREIGN.into_iter().for_each(|name| command.env_remove(name));
    OWN.into_iter().for_each(|(name, value)| command.env(name, value));
    command.env("PWD", &root);
    command.cwd(root);
    Ok(command)
}

/// A shell that the user has left takes its terminal with it. One that failed by itself stays, so
/// that its last words can be read.
fn note_end(hub: &mut Hub, id: TerminalId, state: TerminalState) -> Result<()> {
    let Some(open) = hub.state::<Terminals>().open.get_mut(&id) else { return Ok(()) };
    if open.terminal.line.is_none() && open.pty.had_input() {
        return close_terminal(hub, id);
    }
    open.terminal.state = state;
    tell(hub);
    Ok(())
}

/// Nothing for a terminal that has closed, which a client can hear of later than it calls.
async fn pty_of(engine: &Engine, id: TerminalId) -> Result<Option<Arc<Pty>>> {
    engine
        .with(move |hub| Ok(hub.state::<Terminals>().open.get(&id).map(|it| it.pty.clone())))
        .await
}

fn tell(hub: &mut Hub) {
    let terminals = list(hub);
    hub.tell(Update::Terminals { terminals });
    hub.work_changed();
}

pub fn closed() -> Error {
    Code::NotFound.because("That terminal has been closed.")
}

fn broken(error: std::io::Error) -> Error {
    Code::ExecFailed.because(format!("The terminal has failed: {error}. Open another."))
}
