//! `!command`: a line that the user runs from the composer, with no turn. The agent hears of it
//! with the next message.

use std::collections::HashMap;

use lectern_model::{BlockId, BlockRef, Code, Result, SessionId, now};
use tokio_util::sync::DropGuard;

use crate::hub::{Engine, Hub};
use crate::shell::{self, BlockCommand};
use crate::{changes, threads};

#[derive(Default)]
struct Running(HashMap<(SessionId, BlockId), DropGuard>);

/// Returns once it has its block.
pub async fn run_user_command(engine: &Engine, session: SessionId, line: String) -> Result<()> {
    let line = line.trim().to_owned();
    if line.is_empty() {
        return Err(Code::BadRequest.because("Type a command after the !."));
    }
    shell::check_line("The command", &line)?;
    threads::check_root(engine, session).await?;
    // What it writes must not count as the last turn's.
    changes::settled(engine, session).await?;
    let added = engine.with(move |hub| {
        hub.claim(session);
        let (command, stop) = BlockCommand::add(hub, session, line, true)?;
        hub.state::<Running>().0.insert((session, command.at.id), stop);
        hub.edit_session(session, |it| it.updated_at = now())?;
        Ok(command)
    });
    let command = added.await?;
    let at = command.at;
    let report = move |hub: &mut Hub, outcome: shell::Outcome| {
        stop(hub, at);
        let note = format!("The user ran this command themselves:\n\n{}", outcome.report());
        changes::tell_agent(hub, session, note)
    };
    engine.spawn(|engine| async move { command.run(&engine, report).await });
    Ok(())
}

pub fn stop(hub: &mut Hub, at: BlockRef) {
    hub.state::<Running>().0.remove(&(at.session, at.id));
}

pub fn stop_all(hub: &mut Hub, session: SessionId) {
    hub.state::<Running>().0.retain(|(owner, _), _| *owner != session);
}
