//! Asks git what is uncommitted. It takes no lock, and runs no hook, filter or monitor.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::UndoObstacle::{TooLarge, Unreadable};
use super::difference::Difference;
use super::tree::{Content, Entry};
use super::{Comparison, Result, SnapshotError, Snapshots, at};
use crate::git::command;

impl Snapshots {
    /// Everything under `root` that differs from `HEAD`: staged, unstaged and untracked.
    pub fn uncommitted(&self, root: &Path) -> Result<Comparison> {
        let _writing = self.writing.read();
        let root = &root.canonicalize().map_err(at(root))?;
        let git = Git::without_filters(root)?;
        let status = git.status()?;
        let found = status.keys().filter_map(|path| root.join(path).symlink_metadata().ok());
        let bytes = found.map(|found| self.limits.cost(found.len())).sum();
        self.limits.admit(status.len() as u64, bytes)?;
        let mut blobs = Blobs::start(&git).map_err(failure)?;
        let mut differences = Vec::new();
        for (path, head) in status {
            if root.join(&path).starts_with(&self.data_folder)
                && !root.starts_with(&self.data_folder)
            {
                continue;
            }
            let new = self.read_within(root, &path)?.filter(|new| !new.is_folder());
            let old =
                head.map(|head| self.committed(&git, &mut blobs, &path, &head, new)).transpose()?;
            if old != new.map(Entry::bare) {
                differences.push(Difference::new(path, old, new));
            }
        }
        self.comparison(&differences)
    }

    fn committed(
        &self,
        git: &Git,
        blobs: &mut Blobs,
        path: &Path,
        head: &Head,
        new: Option<Entry>,
    ) -> Result<Entry> {
        // Git knows only whether a file is executable.
        let usual = if head.mode == "100755" { 0o755 } else { 0o644 };
        let file = new.filter(|new| !matches!(new.content, Content::Link(_)));
        let mode = file.filter(|_| !head.mode_changed).map_or(usual, |file| file.mode);
        let mut bytes = match blobs.read(&head.id, self.limits.file_bytes).map_err(failure)? {
            Ok(bytes) => bytes,
            Err(why) => return Ok(Entry::new(Content::Skipped { why, is_folder: false }, mode)),
        };
        if head.mode == "120000" {
            return Ok(Entry::new(Content::Link(self.objects.put(&bytes)?), 0o777));
        }
        // Where git itself turns LF into CRLF, that is no change.
        if let Some(blob) = file.and_then(|file| file.blob())
            && !bytes.contains(&b'\r')
            && self.objects.get(&blob)?.contains(&b'\r')
        {
            let mut name = OsString::from("--path=");
            name.push(git.prefix.join(path));
            bytes = output(git.command().args(["cat-file", "--filters"]).arg(name).arg(&head.id))?;
        }
        Ok(Entry::new(Content::File(self.objects.put(&bytes)?), mode))
    }
}

/// The paths in a repository's index, sorted.
pub(super) fn tracked(top: &Path) -> Result<Vec<Box<[u8]>>> {
    Ok(records(&output(command(top).args(["ls-files", "-z"]))?).map(Box::from).collect())
}

struct Git<'a> {
    root: &'a Path,
    /// The root's path within its repository.
    prefix: PathBuf,
    /// Settings to blank.
    filters: Vec<OsString>,
}

/// A file as it was committed.
struct Head {
    id: String,
    mode: String,
    mode_changed: bool,
}

impl<'a> Git<'a> {
    fn without_filters(root: &'a Path) -> Result<Self> {
        let prefix = output(command(root).args(["rev-parse", "--show-prefix"]))?;
        let prefix = OsStr::from_bytes(prefix.strip_suffix(b"\n").unwrap_or(&prefix)).into();
        let keys = output(command(root).args(["config", "-z", "--name-only", "--list"]))?;
        let filters = records(&keys).filter(|key| key.starts_with(b"filter."));
        Ok(Self {
            root,
            prefix,
            filters: filters.map(|key| OsStr::from_bytes(key).into()).collect(),
        })
    }

    fn command(&self) -> Command {
        let mut git = command(self.root);
        git.env("GIT_CONFIG_COUNT", self.filters.len().to_string());
        for (number, key) in self.filters.iter().enumerate() {
            git.env(format!("GIT_CONFIG_KEY_{number}"), key);
            git.env(format!("GIT_CONFIG_VALUE_{number}"), "");
        }
        git
    }

    /// The paths that may differ from `HEAD`, relative to the root.
    fn status(&self) -> Result<BTreeMap<PathBuf, Option<Head>>> {
        let arguments = "status --porcelain=v2 -z -uall --no-renames --ignore-submodules=all -- .";
        let status = output(self.command().args(arguments.split(' ')))?;
        let mut paths = BTreeMap::new();
        for record in records(&status) {
            // The columns of the committed mode and id, the working mode and the path. In a
            // conflict, "ours" is what was committed.
            let (committed, last) = match record[0] {
                b'1' => (Some((3, 6, 5)), 8),
                b'u' => (Some((4, 8, 6)), 10),
                b'?' => (None, 1),
                _ => continue,
            };
            let columns: Vec<_> = record.splitn(last + 1, |&byte| byte == b' ').collect();
            let Some(path) = columns.get(last).map(|path| Path::new(OsStr::from_bytes(path)))
            else {
                continue;
            };
            let text = |column: usize| String::from_utf8_lossy(columns[column]).into_owned();
            let head = committed.map(|(mode, id, working)| Head {
                id: text(id),
                mode: text(mode),
                mode_changed: columns[mode] != columns[working],
            });
            let head = head.filter(|head| !["000000", "160000"].contains(&head.mode.as_str()));
            // After `git rm --cached`, a file is listed twice.
            let known = paths.entry(path.strip_prefix(&self.prefix).unwrap_or(path).into());
            let known: &mut Option<Head> = known.or_default();
            *known = known.take().or(head);
        }
        paths.retain(|path: &PathBuf, _| path.file_name().is_some());
        Ok(paths)
    }
}

/// One git process that reads out many objects.
struct Blobs {
    git: Child,
    replies: BufReader<ChildStdout>,
}

impl Blobs {
    fn start(git: &Git) -> io::Result<Self> {
        let mut git = git.command();
        git.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut git = git.spawn()?;
        Ok(Self { replies: BufReader::new(git.stdout.take().expect("it is piped")), git })
    }

    fn read(&mut self, id: &str, limit: u64) -> io::Result<Result<Vec<u8>, super::UndoObstacle>> {
        writeln!(self.git.stdin.as_ref().expect("it is piped"), "{id}")?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let Some(size) = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok())
        else {
            return Ok(Err(Unreadable));
        };
        if size > limit {
            io::copy(&mut self.replies.by_ref().take(size + 1), &mut io::sink())?;
            return Ok(Err(TooLarge));
        }
        let mut bytes = vec![0; size as usize + 1];
        self.replies.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Ok(bytes))
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        if let Err(error) = self.git.kill().and_then(|()| self.git.wait()) {
            tracing::warn!(%error, "could not end git");
        }
    }
}

fn output(git: &mut Command) -> Result<Vec<u8>> {
    let output = git.output().map_err(failure)?;
    if !output.status.success() {
        return Err(SnapshotError::Git(String::from_utf8_lossy(&output.stderr).trim().into()));
    }
    Ok(output.stdout)
}

fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

fn failure(error: io::Error) -> SnapshotError {
    SnapshotError::Git(format!("running git failed: {error}"))
}
