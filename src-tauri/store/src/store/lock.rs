//! The lock that sled takes on its main file.
//!
//! It lasts as long as any copy of the file's descriptor. sled's threads keep theirs a little
//! past its drop, and so does a child that is being started, until it runs its program.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use lectern_model::{Code, Error, Result};

/// A lock that lasts longer is another program's.
const LINGERING: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(1);

/// Keeps every sled out. It has no file if there is none that sled could open.
pub struct Lock(Option<File>);

impl Lock {
    /// `sled` is the name of its own folder, inside the store's.
    pub fn take(folder: &Path, sled: &str) -> Result<Self> {
        let main = File::open(folder.join(sled).join("db")).ok();
        match main.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => Err(locked(folder)),
            _ => Ok(Self(main)),
        }
    }

    /// Waits for a sled that was just dropped to let go.
    pub fn take_over(folder: &Path, sled: &str) -> Result<Self> {
        let deadline = Instant::now() + LINGERING;
        loop {
            match Self::take(folder, sled) {
                Err(_) if Instant::now() < deadline => std::thread::sleep(POLL),
                taken => return taken,
            }
        }
    }
}

impl Drop for Lock {
    /// Unlike closing, unlocking counts for every copy of the descriptor.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.as_ref().map(File::unlock) {
            tracing::warn!(%error, "could not unlock the store");
        }
    }
}

pub fn locked(folder: &Path) -> Error {
    let folder = folder.display();
    Code::StoreLocked.because(format!("Another program is using {folder}. Close it first."))
}
