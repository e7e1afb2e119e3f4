//! Reads what is uncommitted, as git itself would store it: the files on disk are staged in a copy
//! of the index, with an object folder that is thrown away.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{File, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use lectern_text::diff::{Edit, is_binary};

use super::{Change, CommitBase, Conflict, IsDenied, Pending, Underway, WholeReason};
use crate::blobs::{Blob, Blobs, pointer};
use crate::entries::{Difference, Entry};
use crate::error::{GitError, Result, failed_at};
use crate::run::{Git, fields, path};
use crate::status::ABSENT;
use crate::submodule;

const MOST_FILES: usize = 20_000;
/// A larger file is taken whole and unread, and so are the rest once this much has been read.
const FILE_BYTES: u64 = 8 << 20;
const ALL_BYTES: u64 = 256 << 20;

pub(super) fn read(git: Git, is_denied: IsDenied) -> Result<Pending> {
    let base = CommitBase::read(&git)?;
    let (tree, index) = (base.tree(&git)?, git.with_index_copy()?);
    let staged = index.index_differences(&tree, false)?;
    let staged_at: HashMap<_, _> = staged.iter().map(|it| (&*it.path, it)).collect();
    let options = ["--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
    let printed = index.run(&[&["status", "--porcelain=v2", "-z"], &options[..]].concat())?;
    let Unstaged { mut present, gone, strangers } = Unstaged::parse(&printed);
    if present.len() > MOST_FILES {
        return Err(GitError::Other(format!(
            "More than {MOST_FILES} files are uncommitted. Add what is generated to .gitignore, or commit in a terminal."
        )));
    }

    let (mut unread, mut left) = (HashMap::new(), ALL_BYTES);
    present.retain(|&file| {
        let full = git.folder.join(file);
        let Some(found) = full.symlink_metadata().ok().filter(Metadata::is_file) else {
            return true;
        };
        let why = match found.len() {
            _ if is_denied(&full) => WholeReason::Denied,
            size if size > FILE_BYTES.min(left) => WholeReason::TooLarge,
            _ if File::open(&full).is_err() => WholeReason::Unreadable,
            size => {
                left -= size;
                return true;
            }
        };
        unread.insert(file, (why, found));
        false
    });

    let objects = tempfile::tempdir().map_err(failed_at(&std::env::temp_dir()))?;
    let disk = index.with_index_copy()?.borrowing_from(&git)?;
    let disk = disk.with_variable("GIT_OBJECT_DIRECTORY", objects.path());
    let disk = disk.with_setting("core.compression", "0").with_setting("core.fsync", "none");
    let removed = gone.iter().chain(unread.keys());
    disk.set_entries(&tree, removed.map(|&file| (file, None)))?;
    // With their committed entries back, the unread files are not taken for moved ones.
    let mut committed =
        if unread.is_empty() { Vec::new() } else { disk.index_differences(&tree, false)? };
    committed.retain(|it| unread.contains_key(&*it.path));
    disk.set_entries(&tree, committed.iter().map(|it| (&*it.path, it.old.as_ref())))?;
    disk.stage(present)?;

    let mut blobs = Blobs::start(disk.clone().offline())?;
    let mut changes = Vec::new();
    let concludes = concludes(&base, &staged);
    let mut differences = disk.index_differences(&tree, true)?;
    let listed = differences.iter().flat_map(|it| it.renamed_from.iter().chain([&it.path]));
    let listed = listed.map(|it| &**it).chain(unread.keys().copied()).collect();
    let unseen = only_staged(&staged, &listed, concludes);
    differences.extend(unseen);
    for difference in differences {
        let mut paths = difference.renamed_from.iter().chain(Some(&difference.path));
        let content = match paths.any(|file| is_denied(&git.folder.join(file))) {
            true => Err(WholeReason::Denied),
            false => content(&mut blobs, &difference)?,
        };
        changes.push(Change::new(difference, content));
    }
    let committed: HashMap<_, _> = committed.into_iter().map(|it| (it.path, it.old)).collect();
    for (file, (why, found)) in unread {
        let old = committed.get(file).cloned().flatten();
        changes.push(unread_change(file, old, why, &found));
    }
    changes.sort_by(|a, b| a.path().cmp(b.path()));

    for change in &mut changes {
        change.is_required = concludes
            && [change.path(), change.old_path()].iter().any(|it| staged_at.contains_key(it));
        let Some(staged) = staged_at.get(change.path()) else { continue };
        change.conflict = staged.is_conflict.then(|| conflict(&git.folder.join(change.path())));
        if !staged.is_conflict {
            let has_lines = change.content.is_ok();
            let entry = staged.new.clone().filter(|_| has_lines);
            change.mark_staged(staged, &text(&mut blobs, &entry)?.unwrap_or_default());
        }
    }
    let strangers = strangers.into_iter().map(Into::into).collect();
    Ok(Pending { base, changes, strangers, git, index, staged, disk, _objects: objects })
}

/// What has to be listed although the disk is as `HEAD` has it: a file that is no longer to be
/// tracked, and any part of a merge. A conflict is then settled as our side.
fn only_staged(staged: &[Difference], listed: &HashSet<&Path>, concludes: bool) -> Vec<Difference> {
    let unlisted = staged.iter().filter(|it| !listed.contains(&*it.path));
    let shown = |it: &Difference| {
        let new = if it.is_conflict { &it.old } else { &it.new };
        Difference { new: new.clone(), is_conflict: false, ..it.clone() }
    };
    unlisted.filter(|it| concludes || it.is_conflict || it.is_deleted()).map(shown).collect()
}

/// Whether the next commit ends a merge or the like, and so has to hold all that is staged.
pub(super) fn concludes(base: &CommitBase, staged: &[Difference]) -> bool {
    match base.underway {
        Some(Underway::Rebase) => staged.iter().any(|it| it.is_conflict),
        other => other.is_some(),
    }
}

/// The paths at which the disk may differ from the index.
#[derive(Default)]
struct Unstaged<'a> {
    present: BTreeSet<&'a Path>,
    gone: Vec<&'a Path>,
    strangers: Vec<&'a Path>,
}

impl<'a> Unstaged<'a> {
    fn parse(status: &'a [u8]) -> Self {
        let mut found = Self::default();
        for record in fields(status) {
            // The columns of the mode on disk and of the path.
            let (mode, last) = match record[0] {
                b'1' if record.get(3) != Some(&b'.') => (5, 8),
                b'u' => (6, 10),
                b'?' => (0, 1),
                _ => continue,
            };
            let columns: Vec<_> = record.splitn(last + 1, |&byte| byte == b' ').collect();
            match columns.get(last) {
                Some(name) if name.ends_with(b"/") => found.strangers.push(path(name)),
                Some(name) if columns[mode] == ABSENT.as_bytes() => found.gone.push(path(name)),
                name => found.present.extend(name.map(|name| path(name))),
            }
        }
        found
    }
}

fn unread_change(file: &Path, old: Option<Entry>, why: WholeReason, found: &Metadata) -> Change {
    let mode = if found.mode() & 0o100 == 0 { "100644" } else { "100755" }.to_owned();
    let id = format!("{:?}", (found.ino(), found.len(), found.ctime(), found.ctime_nsec()));
    let (path, new) = (file.into(), Some(Entry { mode, id }));
    let difference = Difference { path, renamed_from: None, old, new, is_conflict: false };
    Change { is_unread: true, ..Change::new(difference, Err(why)) }
}

type Read<T> = Result<std::result::Result<T, WholeReason>>;

fn content(blobs: &mut Blobs, difference: &Difference) -> Read<Edit> {
    let (old, new) = (text(blobs, &difference.old)?, text(blobs, &difference.new)?);
    Ok(new.and_then(|new| Ok(Edit::new(old?, new))))
}

/// What is absent is empty.
pub(super) fn text(blobs: &mut Blobs, entry: &Option<Entry>) -> Read<Vec<u8>> {
    Ok(match entry {
        None => Ok(Vec::new()),
        Some(entry) if entry.mode == submodule::MODE => Err(WholeReason::Submodule),
        Some(entry) if !entry.is_file() => Err(WholeReason::Symlink),
        Some(entry) => match blobs.raw(&entry.id, FILE_BYTES)? {
            Blob::Bytes(bytes) if pointer(&bytes).is_some() => Err(WholeReason::Lfs),
            Blob::Bytes(bytes) if is_binary(&bytes) => Err(WholeReason::Binary),
            Blob::Bytes(bytes) => Ok(bytes),
            Blob::TooLarge => Err(WholeReason::TooLarge),
            Blob::Missing => Err(WholeReason::Unreadable),
        },
    })
}

fn conflict(file: &Path) -> Conflict {
    let is_file = file.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() <= ALL_BYTES);
    let bytes = if is_file { std::fs::read(file).unwrap_or_default() } else { Vec::new() };
    let is_marker = |line: &[u8]| line.starts_with(b"<<<<<<<") || line.starts_with(b">>>>>>>");
    match bytes.split(|&byte| byte == b'\n').any(is_marker) {
        true => Conflict::Marked,
        false => Conflict::Unmarked,
    }
}
