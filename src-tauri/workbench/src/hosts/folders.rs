//! The list of remote hosts on disk: a folder for each, named by its number.

use std::path::{Path, PathBuf};

use lectern_config::{create_private, replace_users_file};
use lectern_model::{Code, HostId, Result, unique_key};

use crate::ssh::Address;

const ADDRESS_FILE: &str = "address";

/// Every method but the first two blocks.
#[derive(Clone)]
pub struct Folders(pub PathBuf);

impl Folders {
    pub fn of(&self, host: HostId) -> PathBuf {
        self.0.join(host.0.to_string())
    }

    pub fn layout(&self) -> PathBuf {
        self.0.join("layout.json")
    }

    /// A host whose address cannot be read is given with the error, and its folder is left alone.
    pub fn hosts(&self) -> Vec<(HostId, Result<Address>)> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let hosts =
            entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(HostId));
        let read = |host| {
            let file = self.of(host).join(ADDRESS_FILE);
            match std::fs::read_to_string(&file) {
                // The window ended before the host had a workspace.
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                    self.remove(host).err().map(|error| (host, Err(error)))
                }
                Err(error) => Some((host, Err(failed(&file, error)))),
                Ok(text) => Some((host, text.trim().parse().map_err(|error| failed(&file, error)))),
            }
        };
        hosts.filter(|host| !host.is_local()).filter_map(read).collect()
    }

    pub fn add(&self, host: HostId, address: &Address) -> Result<()> {
        let (folder, text) = (self.of(host), format!("{address}\n"));
        create_private(&folder)
            .and_then(|()| replace_users_file(&folder.join(ADDRESS_FILE), &text, 0o600))
            .map_err(|error| failed(&folder, error))
    }

    /// Gives a new file, which outlasts its host's folder.
    pub fn keep_unsent(&self, text: &str) -> Result<PathBuf> {
        let file = self.0.join(format!("unsent-{}.txt", unique_key()));
        replace_users_file(&file, text, 0o600).map_err(|error| failed(&file, error))?;
        Ok(file)
    }

    pub fn remove(&self, host: HostId) -> Result<()> {
        let folder = self.of(host);
        match std::fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                Err(failed(&folder, error))
            }
            _ => Ok(()),
        }
    }
}

fn failed(path: &Path, error: impl std::fmt::Display) -> lectern_model::Error {
    Code::Store.because(format!(
        "Could not use {}, where a remote host is listed: {error}. Mend or remove it.",
        path.display()
    ))
}
