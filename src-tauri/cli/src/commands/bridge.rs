//! The far end of ssh: joins standard input and output to this machine's engine.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::path::PathBuf;

use clap::Args;
use lectern_config::{AGENT, Home, blocking};
use lectern_model::{Code, PROTOCOL_VERSION, Result};
use lectern_workbench::{BRIDGE_READY, EngineCommand};

use super::print;
use crate::engine::engine_command;

#[derive(Args)]
pub struct Bridge {
    /// Only print the version of the protocol
    #[arg(long)]
    protocol: bool,
}

impl Bridge {
    pub async fn run(self) -> Result<()> {
        if self.protocol {
            return print(&format!("{PROTOCOL_VERSION}\n"));
        }
        let home = Home::find()?;
        home.create()?;
        let (mut command, agent) = (engine_command()?, Agent::forwarded(&home));
        if let Some(agent) = &agent {
            agent.offer();
            command = agent.given_to(command);
        }
        let engine = command.reach(&home).await?;
        let failed = |error| Code::Internal.because(format!("Lost Lectern's engine: {error}."));
        let engine = engine.into_std().map_err(failed)?;
        print(BRIDGE_READY)?;
        blocking(move || join(engine, agent).map_err(failed)).await
    }
}

/// Lasts until the engine has said its last word.
fn join(engine: std::os::unix::net::UnixStream, agent: Option<Agent>) -> io::Result<()> {
    engine.set_nonblocking(false)?;
    // As files, they have no buffer in which a message could wait.
    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let to_engine = engine.try_clone()?;
    std::thread::Builder::new().spawn(move || {
        let mend = || agent.iter().filter(|agent| !agent.link.exists()).for_each(Agent::offer);
        // However this side ends, the engine hears of it, and ends the other.
        copy(input, &to_engine, mend).ok();
        to_engine.shutdown(Shutdown::Write).ok();
    })?;
    copy(&engine, output, || {})
}

fn copy(mut from: impl Read, mut to: impl Write, before_each: impl Fn()) -> io::Result<()> {
    let mut piece = vec![0; 64 << 10];
    loop {
        let count = match from.read(&mut piece) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read?,
        };
        before_each();
        to.write_all(&piece[..count])?;
    }
}

/// The user's ssh-agent, whose socket ends with this connection. The engine's programs outlive
/// that, so they get a link, which each connection points at its own socket. Should the latest
/// connection end first, an earlier one takes the link back.
struct Agent {
    socket: PathBuf,
    link: PathBuf,
}

impl Agent {
    fn forwarded(home: &Home) -> Option<Self> {
        let (socket, link) = (PathBuf::from(std::env::var_os(AGENT)?), home.agent_link());
        (socket != link && socket.exists()).then_some(Self { socket, link })
    }

    fn offer(&self) {
        let new = self.link.with_extension(std::process::id().to_string());
        let made = std::os::unix::fs::symlink(&self.socket, &new);
        if let Err(error) = made.and_then(|()| std::fs::rename(&new, &self.link)) {
            // All else works without it, and the window logs this.
            crate::terminal::say(&format!("Could not pass on the ssh-agent: {error}."));
        }
    }

    fn given_to(&self, EngineCommand(program, args): EngineCommand) -> EngineCommand {
        let first = [format!("{AGENT}={}", self.link.display()), program.display().to_string()];
        EngineCommand("env".into(), first.into_iter().chain(args).collect())
    }
}
