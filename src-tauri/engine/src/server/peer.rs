//! Keeps Codex's sandbox away from the socket.
//!
//! A sandboxed command runs as the user, and with the network on it can connect wherever it can
//! read. It can also read any key that we could keep. So we ask the kernel who is calling.

use lectern_model::{Code, Result};
use tokio::net::UnixStream;

pub fn check(stream: &UnixStream) -> Result<()> {
    let peer = stream.peer_cred().ok().filter(|peer| peer.uid() == nix::unistd::geteuid().as_raw());
    match peer.and_then(|peer| peer.pid()).and_then(|pid| u32::try_from(pid).ok()) {
        Some(pid) if is_free(pid) => Ok(()),
        _ => Err(Code::BadRequest.because(
            "Lectern takes no commands from inside a sandbox. Run this in your own terminal.",
        )),
    }
}

/// Whether a process is confined no more than we are. Bubblewrap gives its commands namespaces of
/// their own, Landlock and seccomp need `no_new_privs`, and no descendant can shed either.
#[cfg(target_os = "linux")]
fn is_free(pid: u32) -> bool {
    let describe = |process: &str| {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        let count = |name| {
            let value = status.lines().find_map(|line| line.strip_prefix(name));
            value.and_then(|value| value.trim().parse().ok()).unwrap_or(0_u32)
        };
        let namespace = |kind| std::fs::read_link(format!("/proc/{process}/ns/{kind}")).ok();
        let namespaces = [namespace("user")?, namespace("pid")?];
        Some((namespaces, count("NoNewPrivs:"), count("Seccomp_filters:")))
    };
    let both = describe(&pid.to_string()).zip(describe("self"));
    both.is_some_and(|(peer, own)| peer.0 == own.0 && peer.1 <= own.1 && peer.2 <= own.2)
}

/// Whether a process is none of our descendants, which is all that this system tells.
#[cfg(not(target_os = "linux"))]
fn is_free(pid: u32) -> bool {
    let system = sysinfo::System::new_all();
    let parent = |pid: &sysinfo::Pid| system.process(*pid)?.parent();
    let mut ancestors = std::iter::successors(parent(&sysinfo::Pid::from_u32(pid)), parent);
    ancestors.all(|ancestor| ancestor.as_u32() != std::process::id())
}
