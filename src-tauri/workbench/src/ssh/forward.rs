//! A port on this machine's loopback that leads to one on a host's. We listen, and not ssh, so the
//! port stays ours while the host is away.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr};
use std::os::fd::OwnedFd;
use std::process::Stdio;
use std::time::Duration;

use lectern_model::{Code, Result};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::Child;
use tokio::task::JoinSet;

use super::client::{Client, Group};
use super::control::Control;

/// An `accept` fails when descriptors run out, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Dropping it closes the port, and the connections through it.
pub struct Forward {
    pub local_port: u16,
    _listening: JoinSet<()>,
}

impl Forward {
    /// Listens on `port`, or on any if that is 0, and gives each connection to `carry`.
    pub async fn listen<F: Future<Output = ()> + Send + 'static>(
        port: u16,
        carry: impl Fn(TcpStream) -> F + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let local_port = first.local_addr()?.port();
        // A browser may take `localhost` for either, and must not find another server there.
        let second = match TcpListener::bind((Ipv6Addr::LOCALHOST, local_port)).await {
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            bound => bound.ok(),
        };
        let mut listening = JoinSet::new();
        for listener in [first].into_iter().chain(second) {
            listening.spawn(accept(listener, carry.clone()));
        }
        Ok(Self { local_port, _listening: listening })
    }
}

async fn accept<F: Future<Output = ()> + Send + 'static>(
    listener: TcpListener,
    carry: impl Fn(TcpStream) -> F,
) {
    let mut carried = JoinSet::new();
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(carried.spawn(carry(stream))),
            Err(error) => {
                tracing::warn!(%error, "could not accept a connection to forward");
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
        while carried.try_join_next().is_some() {}
    }
}

/// Starts an ssh that joins `stream` to the host's `port`, through a connection that is open.
pub fn tunnel(
    client: &Client,
    group: &Group,
    control: &Control,
    stream: TcpStream,
    port: u16,
) -> Result<Child> {
    let both_ways = || {
        stream.set_nodelay(true)?;
        let socket = OwnedFd::from(stream.into_std()?);
        io::Result::Ok((socket.try_clone()?, socket))
    };
    let (input, output) = both_ways().map_err(|error| {
        Code::Internal.because(format!("Could not forward port {port}: {error}. Try again."))
    })?;
    let target = format!("-Wlocalhost:{port}");
    let mut ssh =
        client.command(&[&["-oBatchMode=yes", &target][..], &control.to_share()].concat());
    ssh.stdin(input).stdout(output).stderr(Stdio::piped()).kill_on_drop(true);
    group.start(ssh)
}
