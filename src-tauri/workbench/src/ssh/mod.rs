//! The only code that runs ssh: it reaches a host's engine, and forwards ports. How to get to a
//! host and log in is for ssh and the user's configuration to say.

mod address;
mod client;
mod config;
mod control;
mod dial;
mod failure;
mod far;
mod forward;
mod ports;
mod questions;

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll};

use lectern_config::{Environment, Home, Settings, blocking};
use lectern_model::{Code, HostId, Result};
use tokio::io::{AsyncRead, BufReader, ReadBuf};
use tokio::net::TcpStream;
use tokio::process::{ChildStdin, ChildStdout};

pub use self::address::{Address, is_url, parse_url};
use self::client::{Client, Group};
use self::control::Control;
pub use self::far::BRIDGE_READY;
pub use self::forward::Forward;
use self::ports::Ports;
use self::questions::Questions;
use crate::screen::Screen;

#[derive(Clone)]
pub struct Ssh(Arc<Shared>);

struct Shared {
    home: Home,
    environment: Arc<Environment>,
    screen: Screen,
    /// What a host may be given.
    program: PathBuf,
    questions: Questions,
    ports: Ports,
    /// Each host that has been dialled, with its latest connection.
    connections: Mutex<HashMap<Address, Weak<Connection>>>,
}

struct Connection {
    client: Client,
    group: Group,
    control: Control,
}

/// What a host's engine says. Dropping it ends ssh.
pub struct Output {
    bytes: BufReader<ChildStdout>,
    _connection: Arc<Connection>,
}

impl AsyncRead for Output {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.bytes).poll_read(context, buffer)
    }
}

impl Ssh {
    /// `program` is the one that runs this machine's engine.
    pub fn new(
        home: Home,
        environment: Arc<Environment>,
        screen: Screen,
        program: PathBuf,
    ) -> Self {
        Self(Arc::new(Shared {
            environment,
            questions: Questions::new(screen.clone()),
            ports: Ports::new(screen.clone()),
            connections: Mutex::default(),
            home,
            screen,
            program,
        }))
    }

    /// Gives the two ends of a stream to the host's engine, once the user has answered whatever
    /// is asked on the way. Only an error with `Code::Offline` is worth another try.
    pub async fn dial(&self, address: &Address) -> Result<(Output, ChildStdin)> {
        let (client, group) = (self.client(address).await?, Group::new()?);
        // What has cut our connection may have left the user's master hanging too.
        let is_first = self.connections().insert(address.clone(), Weak::new()).is_none();
        let control = match is_first && Control::is_theirs_running(&client, &group).await? {
            true => Control::Theirs,
            false => Control::ours(),
        };
        let Shared { questions, program, .. } = &*self.0;
        let (bytes, input) = dial::dial(&client, &group, &control, questions, program).await?;
        let control = control.hidden(&client.folder);
        let connection = Arc::new(Connection { client, group, control });
        self.connections().insert(address.clone(), Arc::downgrade(&connection));
        Ok((Output { bytes, _connection: connection }, input))
    }

    /// The program and arguments that log in on a terminal. A line for the host's shell can follow.
    pub async fn terminal_login(&self, address: &Address) -> Result<Vec<String>> {
        Ok(self.client(address).await?.words(&["-t", "-oRemoteCommand=none"]))
    }

    pub async fn ssh_hosts(&self) -> Result<Vec<String>> {
        let home = PathBuf::from(self.0.environment.get("HOME").await.unwrap_or_default());
        let args = self.settings().await?.ssh_args;
        blocking(move || config::hosts(&home, &args)).await
    }

    pub async fn answer_ssh(&self, id: u32, answer: Option<String>) -> Result<()> {
        self.0.questions.answer(id, answer)
    }

    /// Whether a dial of this host waits for the user's answer.
    pub fn is_asking(&self, address: &Address) -> bool {
        self.0.questions.is_asking(address)
    }

    /// Forwards the host's port until it is stopped. Gives the local port, the same if that is free.
    pub async fn forward_port(&self, host: HostId, address: Address, port: u16) -> Result<u16> {
        if port == 0 {
            return Err(Code::BadRequest.because("A port is a number from 1 to 65535."));
        }
        let forward = match self.forward(&address, port, port).await {
            Err(_) => self.forward(&address, port, 0).await?,
            Ok(forward) => forward,
        };
        Ok(self.0.ports.add(host, address, port, forward))
    }

    pub fn stop_forwarding(&self, address: &Address, port: u16) {
        self.0.ports.stop(address, |it| it == port);
    }

    /// Leads `local_port` to the host's `port`, for as long as the result is kept. It is not listed.
    pub async fn forward(&self, address: &Address, port: u16, local_port: u16) -> Result<Forward> {
        let (shared, address) = (Arc::downgrade(&self.0), address.clone());
        let is_failing = Arc::new(AtomicBool::new(false));
        let carry = move |stream| {
            let (shared, address, is_failing) =
                (shared.clone(), address.clone(), is_failing.clone());
            async move {
                let Some(ssh) = shared.upgrade().map(Ssh) else { return };
                let outcome = ssh.carry(&address, port, stream).await;
                // A page that polls a stopped server would have it said over and over.
                if !is_failing.swap(outcome.is_err(), Ordering::Relaxed) {
                    ssh.0.screen.report(outcome);
                }
            }
        };
        Forward::listen(local_port, carry).await.map_err(|error| {
            Code::ExecFailed.because(format!(
                "Cannot use port {local_port} on this machine: {error}. End what uses it, and try again."
            ))
        })
    }

    /// For a host that is removed.
    pub fn forget(&self, address: &Address) {
        self.connections().remove(address);
        self.0.ports.stop(address, |_| true);
    }

    /// Tells a new page what waits for it.
    pub fn remind(&self) {
        self.0.questions.remind();
        self.0.ports.remind();
    }

    async fn carry(&self, address: &Address, port: u16, stream: TcpStream) -> Result<()> {
        // Holding the connection would keep an ssh that its link has given up.
        let current = || self.connections().get(address).and_then(Weak::upgrade);
        let start =
            |it: Arc<Connection>| forward::tunnel(&it.client, &it.group, &it.control, stream, port);
        // The window shows already that the host is away.
        let Some(tunnel) = current().map(start).transpose()? else { return Ok(()) };
        let ended = tunnel.wait_with_output().await.map_err(|e| Code::Internal.because(e))?;
        if !String::from_utf8_lossy(&ended.stderr).contains("forwarding request failed") {
            return Ok(());
        }
        Err(Code::ExecFailed.because(format!(
            "Nothing answers on port {port} of {address}. Start the server there, and check that its sshd allows TCP forwarding."
        )))
    }

    async fn client(&self, address: &Address) -> Result<Client> {
        let Settings { ssh_command: program, ssh_args: args, .. } = self.settings().await?;
        let (variables, folder) = (self.0.environment.variables().await, self.0.home.data.clone());
        Ok(Client { address: address.clone(), program, args, variables, folder })
    }

    async fn settings(&self) -> Result<Settings> {
        let path = self.0.home.settings.clone();
        blocking(move || Settings::load_for(&path, "ssh_")).await
    }

    fn connections(&self) -> MutexGuard<'_, HashMap<Address, Weak<Connection>>> {
        self.0.connections.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
