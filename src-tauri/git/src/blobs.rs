//! Reads files as they were committed, many through one process.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use crate::error::{GitError, Result};
use crate::run::Git;
use crate::submodule;

/// The longest that a pointer to an LFS object can be.
const POINTER_BYTES: u64 = 1024;

/// A file as `HEAD` has it.
pub struct Committed {
    pub(crate) id: String,
    /// From the top of its repository.
    pub(crate) path: PathBuf,
    pub(crate) mode: String,
    pub mode_changed: bool,
}

impl Committed {
    pub fn is_executable(&self) -> bool {
        self.mode == "100755"
    }

    pub fn is_symlink(&self) -> bool {
        self.mode == "120000"
    }

    pub fn is_submodule(&self) -> bool {
        self.mode == submodule::MODE
    }
}

/// A committed file's contents, or why there are none.
pub enum Blob {
    Bytes(Vec<u8>),
    TooLarge,
    /// A partial clone, or LFS, has not fetched it.
    Missing,
}

/// A reader of one repository's objects.
pub struct Blobs {
    git: Git,
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Blobs {
    pub(crate) fn start(git: Git) -> Result<Self> {
        let mut command = git.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().map_err(GitError::not_run)?;
        let requests = process.stdin.take().expect("it is piped");
        let replies = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { git, process, requests, replies })
    }

    /// Gives an LFS file's object, not its pointer. With `has_crlf`, which is said of the file on
    /// disk, it also gives the line ends that a checkout would write.
    pub fn read(&mut self, file: &Committed, limit: u64, has_crlf: bool) -> Result<Blob> {
        let bytes = match self.raw(&file.id, limit.max(POINTER_BYTES))? {
            Blob::Bytes(bytes) => bytes,
            other => return Ok(other),
        };
        match pointer(&bytes) {
            Some((_, size)) if size > limit => Ok(Blob::TooLarge),
            Some((id, _)) => self.lfs_object(id),
            None if bytes.len() as u64 > limit => Ok(Blob::TooLarge),
            None if has_crlf && !file.is_symlink() && !bytes.contains(&b'\r') => {
                let mut name = OsString::from("--path=");
                name.push(&file.path);
                let args = ["cat-file".into(), "--filters".into(), name, file.id.clone().into()];
                self.git.run(&args).map(Blob::Bytes)
            }
            None => Ok(Blob::Bytes(bytes)),
        }
    }

    /// An object exactly as git stores it.
    pub(crate) fn raw(&mut self, id: &str, limit: u64) -> Result<Blob> {
        self.stored(id, limit).or_else(|error| {
            // Some versions exit at an object that they may not fetch.
            tracing::debug!(%error, "git could not read an object");
            *self = Self::start(self.git.clone())?;
            Ok(Blob::Missing)
        })
    }

    fn stored(&mut self, id: &str, limit: u64) -> io::Result<Blob> {
        writeln!(self.requests, "{id}")?;
        let mut header = String::new();
        if self.replies.read_line(&mut header)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let Some(size) = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok())
        else {
            return Ok(Blob::Missing);
        };
        if size > limit {
            io::copy(&mut self.replies.by_ref().take(size + 1), &mut io::sink())?;
            return Ok(Blob::TooLarge);
        }
        let mut bytes = vec![0; size as usize + 1];
        self.replies.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Blob::Bytes(bytes))
    }

    /// From where LFS keeps it, since asking LFS could start a download.
    fn lfs_object(&self, id: &str) -> Result<Blob> {
        let storage = self.git.setting("lfs.storage").unwrap_or_else(|| "lfs".into());
        let objects = self.git.common_folder()?.join(storage).join("objects");
        let file = objects.join(&id[..2]).join(&id[2..4]).join(id);
        Ok(std::fs::read(file).map_or(Blob::Missing, Blob::Bytes))
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        if let Err(error) = self.process.kill().and_then(|()| self.process.wait()) {
            tracing::warn!(%error, "could not end git");
        }
    }
}

/// The id and the size of the LFS object that `bytes` stand for.
pub(crate) fn pointer(bytes: &[u8]) -> Option<(&str, u64)> {
    let lines = str::from_utf8(bytes.strip_prefix(b"version https://git-lfs.github.com/")?).ok()?;
    let value = |key| lines.lines().find_map(|line| line.strip_prefix(key));
    let is_hash = |id: &&str| id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    Some((value("oid sha256:").filter(is_hash)?, value("size ")?.parse().ok()?))
}
