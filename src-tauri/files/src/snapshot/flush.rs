//! Makes many files survive a power cut at the price of one.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Whether this many files are better flushed with their whole file system than one by one. That
/// also waits for what other programs have written, and only Linux has it.
pub(super) fn is_bulk(count: usize) -> bool {
    cfg!(target_os = "linux") && count > 64
}

/// Flushes the file systems that these folders are on.
pub(super) fn file_systems<'a>(folders: impl IntoIterator<Item = &'a Path>) -> io::Result<()> {
    let on_device = |folder: &'a Path| Some((folder.metadata().ok()?.dev(), folder));
    let devices: HashMap<_, _> = folders.into_iter().filter_map(on_device).collect();
    devices.into_values().try_for_each(|folder| file_system(&File::open(folder)?))
}

#[cfg(target_os = "linux")]
fn file_system(folder: &File) -> io::Result<()> {
    Ok(nix::unistd::syncfs(folder)?)
}

#[cfg(not(target_os = "linux"))]
fn file_system(_: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
