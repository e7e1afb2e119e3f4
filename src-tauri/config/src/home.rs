//! Where Lectern keeps its settings, data and logs.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use lectern_model::{Code, Result};

use crate::private::create_private;

/// macOS allows a socket's path 104 bytes, and Linux 108.
const SOCKET_PATH_BYTES: usize = 100;

#[derive(Debug, Clone)]
pub struct Home {
    pub settings: PathBuf,
    pub data: PathBuf,
    pub logs: PathBuf,
}

impl Home {
    /// `LECTERN_HOME` if it is set, or else the platform's usual folders.
    pub fn find() -> Result<Self> {
        if let Some(folder) = std::env::var_os("LECTERN_HOME").filter(|value| !value.is_empty()) {
            let folder =
                std::path::absolute(folder).map_err(|error| Code::Settings.because(error))?;
            return Ok(Self::within(&folder));
        }
        let usual = || {
            let data = dirs::data_dir()?.join("lectern");
            let state =
                dirs::state_dir().map_or_else(|| data.clone(), |state| state.join("lectern"));
            let settings = dirs::config_dir()?.join("lectern/settings.toml");
            Some(Self { settings, data, logs: state.join("logs") })
        };
        usual().ok_or_else(|| Code::Settings.because("No home folder. Set HOME or LECTERN_HOME."))
    }

    /// A separate instance, with everything in one folder.
    pub fn within(folder: &Path) -> Self {
        Self {
            settings: folder.join("settings.toml"),
            data: folder.join("data"),
            logs: folder.join("logs"),
        }
    }

    pub fn store(&self) -> PathBuf {
        self.data.join("store")
    }

    /// Leads to the ssh-agent that a window on another machine has forwarded, if one ever has.
    pub fn agent_link(&self) -> PathBuf {
        self.data.join("ssh-agent")
    }

    /// Where the engine listens: in the data folder if that fits, or else in a private folder under
    /// `/tmp`, named after it.
    pub fn socket(&self) -> Result<PathBuf> {
        let unusable = |cause: &dyn std::fmt::Display| {
            Code::Store.because(format!("Lectern has no place for its socket: {cause}."))
        };
        self.create()?;
        let data = self.data.canonicalize().map_err(|error| unusable(&error))?;
        let beside = data.join("socket");
        if beside.as_os_str().len() <= SOCKET_PATH_BYTES {
            return Ok(beside);
        }
        let user = nix::unistd::geteuid();
        let folder = PathBuf::from(format!("/tmp/lectern-{user}"));
        let found = create_private(&folder).and_then(|()| folder.symlink_metadata());
        let found = found.map_err(|error| unusable(&error))?;
        if found.uid() != user.as_raw() || found.mode() & 0o077 != 0 {
            return Err(unusable(&format!("{} is not private, so remove it", folder.display())));
        }
        Ok(folder.join(&blake3::hash(data.as_os_str().as_bytes()).to_hex()[..32]))
    }

    pub fn create(&self) -> Result<()> {
        [&self.data, &self.logs].into_iter().try_for_each(|folder| {
            create_private(folder).map_err(|error| {
                Code::Store.because(format!(
                    "Could not create {}: {error}. Check its permissions, or set LECTERN_HOME.",
                    folder.display()
                ))
            })
        })
    }
}

/// The folder's one true name, or why it cannot be a workspace.
pub fn canonical_folder(folder: &Path) -> Result<String> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Code::BadRequest
            .because(format!("Cannot open {}: {cause}. Choose another folder.", folder.display()))
    };
    let path = folder.canonicalize().map_err(|error| refuse(&error))?;
    if !path.is_dir() {
        return Err(refuse(&"it is not a folder"));
    }
    path.into_os_string()
        .into_string()
        .map_err(|_| refuse(&"its name is not UTF-8, as Codex needs"))
}
