//! Files and folders that only their owner can read, and files that are replaced in one step.

use std::fs::{DirBuilder, Permissions};
use std::io;
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

/// Creates a folder, and any that it lies in, for this user alone.
pub fn create_private(folder: &Path) -> io::Result<()> {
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
pub fn replace_users_file(path: &Path, text: &str, mode: u32) -> io::Result<()> {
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
