//! Finds out whether sled is damaged without writing to it, and rebuilds it if it is.
//!
//! Opening sled writes to it, and it has no repair tool. So unless it was closed cleanly and has
//! not changed since, a copy is opened first.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::{fs, io};

use lectern_config::create_private;
use lectern_model::{Code, Error, Result, now};

use super::lock::Lock;
use super::marker::Marker;
use super::{
    Batch, DB, Key, Progress, Store, backup, check_room, commits_in, decode, marker, open_sled,
    outline, unreadable, unwritable,
};
use crate::notes::rebuilt_record;
use lectern_model::SessionId;

/// Refuses a store that is locked, newer or damaged. Gives the commits that it should hold.
pub fn examine(folder: &Path) -> Result<u64> {
    let marker = Marker::read(folder)?;
    // Held until the copy is made, so that nobody writes meanwhile.
    let _lock = Lock::take(folder, DB)?;
    let is_new = ![marker::FILE, backup::FILE].iter().any(|file| folder.join(file).exists());
    let is_whole = match &marker {
        Some(marker) => marker.is_sealed(folder) || opens_whole(folder, marker.commits)?,
        None => is_new && opens_whole(folder, 0)?,
    };
    match marker {
        _ if !is_whole => Err(damaged(folder)),
        marker => Ok(marker.map_or(0, |marker| marker.commits)),
    }
}

/// Says what kind of damage it is.
pub fn damaged(folder: &Path) -> Error {
    let expected = Marker::read(folder).ok().flatten().map_or(0, |marker| marker.bytes);
    let diagnose = || {
        let file = File::open(folder.join(DB).join("db"))?;
        let (bytes, mut start) = (file.metadata()?.len(), Vec::new());
        file.take(4096).read_to_end(&mut start)?;
        io::Result::Ok(match start.iter().all(|&byte| byte == 0) {
            true if bytes > 0 => "zero-filled",
            _ if bytes < expected => "truncated",
            _ => "unreadable",
        })
    };
    let kind = diagnose().map_or_else(|error| format!("unreadable ({error})"), str::to_owned);
    Code::StoreDamaged.because(format!("The store in {} is {kind}.", folder.display()))
}

fn opens_whole(folder: &Path, commits: u64) -> Result<bool> {
    if commits == 0 && !folder.join(DB).exists() {
        return Ok(true);
    }
    let whole = with_copy(folder, &folder.join(DB), |db| {
        commits_in(db).is_ok_and(|held| held >= commits) && outline(db).all(|record| record.is_ok())
    });
    Ok(whole? == Some(true))
}

/// Gives nothing if sled's files cannot be read or opened. A denied permission, or having no room
/// for the copy, is an error and not damage.
fn with_copy<T>(folder: &Path, db: &Path, read: impl FnOnce(&sled::Db) -> T) -> Result<Option<T>> {
    use ErrorKind::{FileTooLarge, PermissionDenied, QuotaExceeded, StorageFull};

    let trial = folder.join("trial");
    let clear = || if trial.exists() { fs::remove_dir_all(&trial) } else { Ok(()) };
    clear().and_then(|()| check_room(folder)).map_err(cannot_check(folder))?;
    let attempt = || {
        copy_folder(db, &trial)?;
        check_room(folder)?;
        Ok(read(&open_sled(&trial)?))
    };
    // sled panics on some kinds of damage.
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt));
    clear().map_err(cannot_check(folder))?;
    match outcome {
        Ok(Err(sled::Error::Io(error)))
            if matches!(
                error.kind(),
                StorageFull | QuotaExceeded | FileTooLarge | PermissionDenied
            ) =>
        {
            Err(cannot_check(folder)(error))
        }
        outcome => Ok(outcome.ok().and_then(std::result::Result::ok)),
    }
}

fn cannot_check(folder: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| {
        if cause.kind() == ErrorKind::PermissionDenied {
            return marker::denied(folder, &cause);
        }
        Code::Store.because(format!(
            "Lectern cannot write in {} to check its store: {cause}. Make room, and start it again.",
            folder.display()
        ))
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    create_private(to)?;
    for file in from.read_dir()? {
        let file = file?;
        match file.file_type()?.is_dir() {
            true => copy_folder(&file.path(), &to.join(file.file_name()))?,
            false => drop(fs::copy(file.path(), to.join(file.file_name()))?),
        }
    }
    Ok(())
}

impl Store {
    /// Opens the store, rebuilding it if it is damaged. Then it also gives what to tell the user.
    pub fn open_or_rebuild(folder: &Path) -> Result<(Self, Option<String>)> {
        let damage = match Self::open(folder) {
            Err(error) if error.code == Code::StoreDamaged => error,
            opened => return Ok((opened?, None)),
        };
        tracing::error!("{damage}");
        let aside = folder.join(format!("damaged-{}", now()));
        create_private(&aside).map_err(unwritable)?;
        if folder.join(DB).exists() {
            fs::rename(folder.join(DB), aside.join(DB)).map_err(unwritable)?;
        }
        let db = open_sled(&folder.join(DB)).map_err(unwritable)?;
        // Whatever can still be read is kept: our blocks hold more than Codex's history does.
        let salvage = |old: &sled::Db| {
            let readable = old.iter().map_while(std::result::Result::ok);
            readable.into_iter().try_for_each(|(key, value)| db.insert(key, value).map(drop))
        };
        with_copy(folder, &aside.join(DB), salvage)?.transpose().map_err(unwritable)?;

        let mut batch = Batch::default();
        for (key, value) in backup::read(folder) {
            let is_notes = key.first() == Key::Notes(SessionId::MIN).bytes().first();
            let value = match value {
                Some(notes) if is_notes => {
                    let salvaged = db.get(&key).map_err(unreadable)?;
                    Some(rebuilt_record(&notes, salvaged.and_then(|json| decode(&json).ok())))
                }
                value => value,
            };
            batch.set(key, value);
        }
        let store = Self::new(folder, db, Progress { backup_lags: true, ..Progress::default() });
        store.commit(batch)?;
        let told = format!(
            "{damage} Lectern kept the old files in {} and rebuilt it from its backup. Each session \
             gets its history back from Codex when you open it. The turns that come back that way \
             cannot be undone.",
            aside.display()
        );
        Ok((store, Some(told)))
    }
}
