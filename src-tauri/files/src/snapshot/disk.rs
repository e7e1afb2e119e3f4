//! Reads and writes single files of the user's, never through a symlink.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{AT_FDCWD, AtFlags, OFlag, openat, renameat};
use nix::sys::stat::{Mode, fstatat, mkdirat};
use nix::unistd::{UnlinkatFlags, symlinkat, unlinkat};

use super::UndoObstacle::{Denied, TooLarge, Unreadable};
use super::objects::Layout;
use super::tree::{Content, EMPTY, Entry, SECOND, Stamp};
use super::{Result, Snapshots};

/// How a file's name begins until it is complete.
const DRAFT: &str = ".lectern-undo-draft";
const UNREADABLE: Entry = Entry::new(Content::Skipped { why: Unreadable, is_folder: false }, 0);

impl Snapshots {
    /// Stores what is now at `path`, which starts with `root`. A folder comes without its children.
    pub(super) fn read(&self, root: &Path, path: &Path, layout: Layout) -> Result<Option<Entry>> {
        let metadata = match path.symlink_metadata() {
            Ok(metadata) => metadata,
            Err(error) if is_absent(&error) => return Ok(None),
            Err(_) => return Ok(Some(UNREADABLE)),
        };
        if self.is_denied(root, path) {
            return Ok(Some(Entry::skipped(Denied, &metadata)));
        }
        let limit = self.limits.file_bytes;
        let stamp = Some(Stamp::before_reading(&metadata));
        let content = if metadata.is_dir() {
            return Ok(Some(Entry::of(Content::Folder(EMPTY), &metadata)));
        } else if metadata.is_symlink() {
            Content::Link
        } else {
            Content::File
        };
        Ok(match contents(path, &metadata, limit) {
            Ok(bytes) => {
                let content = content(self.objects.put_as(&bytes, layout)?);
                Some(Entry { stamp, ..Entry::of(content, &metadata) })
            }
            Err(error) if is_absent(&error) => None,
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Some(Entry::skipped(TooLarge, &metadata))
            }
            Err(_) => Some(Entry::skipped(Unreadable, &metadata)),
        })
    }

    /// As [`Self::read`], but nothing exists beyond a symlink.
    pub(super) fn read_within(&self, root: &Path, path: &Path) -> Result<Option<Entry>> {
        match PathAt::find(root, path) {
            Ok(_) => self.read(root, &root.join(path), Layout::Loose),
            Err(error) if is_absent(&error) => Ok(None),
            Err(_) => Ok(Some(UNREADABLE)),
        }
    }
}

fn contents(path: &Path, metadata: &Metadata, limit: u64) -> io::Result<Vec<u8>> {
    if metadata.is_symlink() {
        return Ok(fs::read_link(path)?.into_os_string().into_vec());
    }
    if !metadata.is_file() {
        return Err(ErrorKind::Unsupported.into());
    }
    if metadata.len() <= limit {
        let flags = OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK;
        let file = File::options().read(true).custom_flags(flags.bits()).open(path)?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        if file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit {
            return Ok(bytes);
        }
    }
    Err(ErrorKind::FileTooLarge.into())
}

/// Nothing is there, or a file or a symlink stands where a folder should.
pub(super) fn is_absent(error: &io::Error) -> bool {
    let errno = error.raw_os_error().map(Errno::from_raw);
    matches!(errno, Some(Errno::ENOENT | Errno::ENOTDIR | Errno::ELOOP))
}

pub(super) fn is_gone(root: &Path, path: &Path) -> bool {
    root.join(path).symlink_metadata().is_err_and(|error| is_absent(&error))
}

/// A name in a folder that is held open, so that nothing can redirect a write out of the root.
pub(super) struct PathAt {
    folder: OwnedFd,
    name: OsString,
}

impl PathAt {
    pub fn find(root: &Path, path: &Path) -> io::Result<Self> {
        let flags = OFlag::O_DIRECTORY | OFlag::O_NOFOLLOW | OFlag::O_CLOEXEC;
        let mut folder = openat(AT_FDCWD, root, flags, Mode::empty())?;
        let mut names = path.iter();
        let name = names.next_back().ok_or(ErrorKind::InvalidInput)?.into();
        for name in names {
            folder = openat(&folder, name, flags, Mode::empty())?;
        }
        Ok(Self { folder, name })
    }

    /// Writes a file or a link beside this place, for [`Self::publish`] to move into it.
    pub fn draft(&self, entry: &Entry, bytes: &[u8], flush: bool) -> io::Result<()> {
        if matches!(entry.content, Content::Link(_)) {
            return Ok(symlinkat(OsStr::from_bytes(bytes), &self.folder, &*self.draft_name())?);
        }
        let flags = OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_EXCL | OFlag::O_CLOEXEC;
        let mut file = File::from(openat(&self.folder, &*self.draft_name(), flags, Mode::S_IRUSR)?);
        file.write_all(bytes)?;
        let own = file.metadata()?;
        if let Ok(old) = fstatat(&self.folder, &*self.name, AtFlags::AT_SYMLINK_NOFOLLOW)
            && (old.st_uid, old.st_gid) != (own.uid(), own.gid())
            && let Err(error) = fchown(&file, Some(old.st_uid), Some(old.st_gid))
        {
            tracing::warn!(%error, name = ?self.name, "a restored file changes owner");
        }
        file.set_permissions(Permissions::from_mode(entry.mode))?;
        if flush { file.sync_all() } else { Ok(()) }
    }

    fn draft_name(&self) -> String {
        format!("{DRAFT}-{}", &blake3::hash(self.name.as_bytes()).to_hex()[..16])
    }

    pub fn publish(&self) -> io::Result<()> {
        Ok(renameat(&self.folder, &*self.draft_name(), &self.folder, &*self.name)?)
    }

    pub fn discard_draft(&self) -> io::Result<()> {
        // An earlier release may have left one under the bare name.
        [&self.draft_name(), DRAFT].into_iter().try_for_each(|name| {
            match unlinkat(&self.folder, name, UnlinkatFlags::NoRemoveDir) {
                Err(Errno::ENOENT) => Ok(()),
                result => Ok(result?),
            }
        })
    }

    /// Whether this is still the file that had `stamp`, unwritten since.
    pub fn is_still(&self, stamp: Stamp) -> bool {
        let now = fstatat(&self.folder, &*self.name, AtFlags::AT_SYMLINK_NOFOLLOW);
        now.is_ok_and(|now| {
            let changed = now.st_ctime.saturating_mul(SECOND).saturating_add(now.st_ctime_nsec);
            !stamp.racy
                && (now.st_ino, now.st_size as u64, changed)
                    == (stamp.inode, stamp.size, stamp.changed)
        })
    }

    /// A folder is removed only if it is empty.
    pub fn remove(&self, is_folder: bool) -> io::Result<()> {
        let flag = if is_folder { UnlinkatFlags::RemoveDir } else { UnlinkatFlags::NoRemoveDir };
        Ok(unlinkat(&self.folder, &*self.name, flag)?)
    }

    pub fn make_folder(&self) -> io::Result<()> {
        Ok(mkdirat(&self.folder, &*self.name, Mode::S_IRWXU)?)
    }

    pub fn set_mode(&self, mode: u32) -> io::Result<()> {
        let flags = OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK | OFlag::O_CLOEXEC;
        let file = File::from(openat(&self.folder, &*self.name, flags, Mode::empty())?);
        file.set_permissions(Permissions::from_mode(mode))
    }
}
