//! Where Lectern keeps its settings, data and logs, and who may read what it writes.

use std::fs::{DirBuilder, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::error::{Code, Result};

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

/// Creates a folder, and any that it lies in, for this user alone.
pub(crate) fn create_private(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Closes a folder, and the files that a library has made in it, to other users.
pub fn make_private(folder: &Path) -> io::Result<()> {
    let files = folder.read_dir()?.flatten().map(|file| file.path()).filter(|path| path.is_file());
    for (path, mode) in files.map(|file| (file, 0o600)).chain([(folder.to_owned(), 0o700)]) {
        if path.metadata()?.permissions().mode() & 0o777 != mode {
            std::fs::set_permissions(path, Permissions::from_mode(mode))?;
        }
    }
    Ok(())
}

/// Leaves the old file or the new one, whatever happens. It keeps its mode, and a symlink to it
/// stays one. A new file gets `mode`, less the umask.
pub(crate) fn replace_users_file(path: &Path, text: &str, mode: u32) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut new = tempfile::Builder::new()
        .permissions(Permissions::from_mode(mode))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    if let Ok(old) = path.metadata() {
        if !old.is_file() || old.permissions().readonly() {
            return Err(io::Error::other("it is not a file that can be written"));
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    Ok(new.persist(&path).map(drop)?)
}
