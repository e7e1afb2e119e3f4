//! A file to preview, read without ever blocking on it.

use std::fs::OpenOptions;
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::fcntl::OFlag;

use super::MAX_FILE_BYTES;
use crate::error::{LinkError, LinkErrorCode};
use crate::root::Root;

pub(super) fn image_type(path: &Path) -> Option<&'static str> {
    Some(match &*extension(path) {
        "avif" => "image/avif",
        "bmp" => "image/bmp",
        "gif" => "image/gif",
        "ico" => "image/x-icon",
        "jpeg" | "jpg" => "image/jpeg",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "webp" => "image/webp",
        _ => return None,
    })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Where a file to preview is.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// The path is absolute or from the root.
    Disk(&'a Root, &'a Path),
    /// An earlier version, with a `name` that no other version has.
    Copy { path: &'a Path, name: &'a str, bytes: &'a [u8] },
}

#[derive(Clone)]
pub(super) struct Source {
    pub path: PathBuf,
    pub bytes: u64,
    /// Differs after any write, even one that puts the modification time back.
    pub version: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    File,
    Copy(Arc<[u8]>),
    Folder,
    Special,
}

impl Source {
    pub fn find(place: Place) -> Result<Self, LinkError> {
        let path = match place {
            Place::Disk(root, path) => root.confine(path)?,
            Place::Copy { path, name, bytes } => {
                let (path, version, kind) = (path.into(), name.into(), Kind::Copy(bytes.into()));
                return Ok(Self { path, bytes: bytes.len() as u64, version, kind });
            }
        };
        let it = path.metadata().map_err(unreadable)?;
        let kind = match it.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Special,
        };
        let version = format!("{}-{}-{}.{}", it.ino(), it.len(), it.ctime(), it.ctime_nsec());
        Ok(Self { path, bytes: it.len(), version, kind })
    }

    /// Whether it is an ordinary file within the size limit.
    pub fn is_readable(&self) -> bool {
        matches!(self.kind, Kind::File | Kind::Copy(_)) && self.bytes <= MAX_FILE_BYTES.into()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.path == other.path && self.version == other.version
    }

    pub fn is_markdown(&self) -> bool {
        matches!(&*extension(&self.path), "md" | "markdown" | "mdx")
    }

    pub fn image_type(&self) -> Option<&'static str> {
        image_type(&self.path)
    }

    pub fn read(&self) -> Result<Vec<u8>, LinkError> {
        if let Kind::Copy(bytes) = &self.kind {
            return Ok(bytes.to_vec());
        }
        // It may have become a FIFO or a symlink since it was checked.
        let flags = OFlag::O_NONBLOCK | OFlag::O_NOFOLLOW;
        let file = OpenOptions::new().read(true).custom_flags(flags.bits()).open(&self.path);
        let mut bytes = Vec::with_capacity(self.bytes as usize);
        let read = file.and_then(|file| file.take(MAX_FILE_BYTES.into()).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(unreadable)
    }

    /// `None` for what is binary, too large or no ordinary file.
    pub fn read_text(&self) -> Result<Option<String>, LinkError> {
        if !self.is_readable() {
            return Ok(None);
        }
        let bytes = self.read()?;
        // Git's test, which would also take UTF-16 for binary were it not for its mark.
        let has_nul = bytes.iter().take(8000).any(|&byte| byte == 0);
        let is_text = !has_nul || encoding_rs::Encoding::for_bom(&bytes).is_some();
        Ok(is_text.then(|| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }
}

fn unreadable(error: io::Error) -> LinkError {
    match error.kind() {
        io::ErrorKind::NotFound => LinkErrorCode::NotFound.into(),
        _ => LinkError::from(LinkErrorCode::ExecFailed)
            .with_remedy(format!("Cannot read it: {error}. Check its permissions.")),
    }
}
