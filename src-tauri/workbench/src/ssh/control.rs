//! The socket through which a forwarded port shares a connection, and so needs no login of its own.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use lectern_model::Result;

use super::client::{Client, Group};

const CHECK_PATIENCE: Duration = Duration::from_secs(5);

pub enum Control {
    /// The `ControlMaster` of the user's configuration, which was running already.
    Theirs,
    /// Our ssh listens at this path, from its folder. The file may be what keeps the path alive.
    Ours { path: String, _held: Option<std::fs::File> },
}

impl Control {
    /// Theirs is never started by us, since `ControlPersist` would keep it after the window.
    pub async fn is_theirs_running(client: &Client, group: &Group) -> Result<bool> {
        let mut check = group.start(client.command(&["-Ocheck"]))?;
        let checked = tokio::time::timeout(CHECK_PATIENCE, check.wait()).await;
        Ok(matches!(checked, Ok(Ok(status)) if status.success()))
    }

    pub fn ours() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Self::Ours { path: format!("ssh-{}-{serial}.socket", std::process::id()), _held: None }
    }

    /// For the ssh that connects.
    pub fn to_connect(&self) -> Vec<&str> {
        match self {
            Self::Theirs => vec!["-oControlMaster=no"],
            Self::Ours { path, .. } => vec!["-oControlMaster=yes", "-S", path],
        }
    }

    /// For one that shares its connection.
    pub fn to_share(&self) -> Vec<&str> {
        match self {
            Self::Theirs => vec!["-oControlMaster=no"],
            Self::Ours { path, .. } => vec!["-oControlMaster=no", "-S", path],
        }
    }

    /// Whoever can open the socket can run anything on the host, and a command in Codex's sandbox
    /// can open any socket that has a name. So it keeps only one in our part of `/proc`.
    #[cfg(target_os = "linux")]
    pub fn hidden(self, folder: &Path) -> Self {
        use std::os::fd::AsRawFd;
        use std::os::unix::fs::OpenOptionsExt;

        let Self::Ours { path, .. } = &self else { return self };
        let named = folder.join(path);
        let held = std::fs::File::options().read(true).custom_flags(nix::libc::O_PATH).open(&named);
        match held.and_then(|held| std::fs::remove_file(&named).map(|()| held)) {
            Ok(held) => {
                let path = format!("/proc/{}/fd/{}", std::process::id(), held.as_raw_fd());
                Self::Ours { path, _held: Some(held) }
            }
            Err(error) => {
                tracing::warn!(%error, "ssh has made no control socket");
                self
            }
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn hidden(self, _folder: &Path) -> Self {
        self
    }
}
