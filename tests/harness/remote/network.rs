//! The network between ssh and a host. It is a relay, since that needs no privilege and nothing of
//! the kernel's.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Default, Clone, Copy)]
pub struct Conditions {
    pub delay: Duration,
    pub is_dropping: bool,
    pub is_refusing: bool,
    is_gone: bool,
}

#[derive(Default)]
struct Line {
    conditions: Mutex<Conditions>,
    changed: Condvar,
    received: AtomicU64,
    connections: AtomicU64,
}

pub struct Network {
    /// Where ssh finds the host.
    pub address: SocketAddr,
    line: Arc<Line>,
    model_socket: PathBuf,
}

impl Network {
    /// `host.mjs` has the other ends of both sockets in `folder`.
    pub fn start(folder: &Path, model_port: u16) -> Self {
        let (line, model_socket) = (Arc::new(Line::default()), folder.join("model.socket"));
        let for_ssh = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let for_codex = UnixListener::bind(&model_socket).unwrap();
        let network = Self { address: for_ssh.local_addr().unwrap(), line, model_socket };
        let (line, sshd) = (network.line.clone(), folder.join("sshd.socket"));
        thread::spawn(move || {
            for near in for_ssh.incoming().flatten().take_while(|_| !line.conditions().is_gone) {
                line.connections.fetch_add(1, Ordering::Relaxed);
                if !line.conditions().is_refusing
                    && let Ok(far) = UnixStream::connect(&sshd)
                {
                    join(near, far, &line);
                }
            }
        });
        let line = network.line.clone();
        thread::spawn(move || {
            for far in for_codex.incoming().flatten().take_while(|_| !line.conditions().is_gone) {
                if let Ok(model) = TcpStream::connect((Ipv4Addr::LOCALHOST, model_port)) {
                    join(model, far, &Arc::default());
                }
            }
        });
        network
    }

    pub fn change(&self, change: impl FnOnce(&mut Conditions)) {
        change(&mut self.line.conditions.lock().unwrap());
        self.line.changed.notify_all();
    }

    pub fn bytes_received(&self) -> u64 {
        self.line.received.load(Ordering::Relaxed)
    }

    pub fn connections(&self) -> u64 {
        self.line.connections.load(Ordering::Relaxed)
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.change(|it| *it = Conditions { is_gone: true, ..Conditions::default() });
        // These wake the threads that accept.
        drop(TcpStream::connect(self.address));
        drop(UnixStream::connect(&self.model_socket));
    }
}

impl Line {
    fn conditions(&self) -> Conditions {
        *self.conditions.lock().unwrap()
    }

    /// As TCP sends again what was lost, nothing is lost for good, and the end is late too.
    fn carry(
        self: &Arc<Self>,
        mut from: impl Read + Send + 'static,
        mut deliver: impl FnMut(&[u8]) -> std::io::Result<()> + Send + 'static,
    ) {
        let ((sent, on_the_way), line) = (mpsc::channel(), self.clone());
        thread::spawn(move || {
            let mut piece = vec![0; 64 << 10];
            loop {
                let count = from.read(&mut piece).unwrap_or(0);
                let due = Instant::now() + line.conditions().delay;
                if sent.send((due, piece[..count].to_vec())).is_err() || count == 0 {
                    break;
                }
            }
        });
        let line = self.clone();
        thread::spawn(move || {
            for (due, piece) in on_the_way {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                drop(line.changed.wait_while(line.conditions.lock().unwrap(), |it| it.is_dropping));
                if deliver(&piece).is_err() {
                    break;
                }
            }
        });
    }
}

/// An empty piece is the end.
fn join(mut near: TcpStream, mut far: UnixStream, line: &Arc<Line>) {
    near.set_nodelay(true).unwrap();
    let (from_near, from_far) = (near.try_clone().unwrap(), far.try_clone().unwrap());
    line.carry(from_near, move |piece| match piece.is_empty() {
        true => far.shutdown(Shutdown::Write),
        false => far.write_all(piece),
    });
    let counted = line.clone();
    line.carry(from_far, move |piece| {
        counted.received.fetch_add(piece.len() as u64, Ordering::Relaxed);
        if piece.is_empty() { near.shutdown(Shutdown::Write) } else { near.write_all(piece) }
    });
}
