//! A value with a copy in a JSON file, which follows it a moment later.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use lectern_config::replace_users_file;
use serde::Serialize;
use serde::de::DeserializeOwned;

const SAVE_DELAY: Duration = Duration::from_secs(1);

pub struct Kept<T> {
    path: PathBuf,
    /// Changes that come within this time are written together.
    delay: Duration,
    state: Mutex<State<T>>,
    /// Keeps an older copy from being written after a newer one.
    writing: Mutex<()>,
}

struct State<T> {
    value: T,
    is_unsaved: bool,
}

impl<T: Default + Serialize + DeserializeOwned + Send + 'static> Kept<T> {
    pub fn load(path: PathBuf) -> Arc<Self> {
        Self::load_with_delay(path, SAVE_DELAY)
    }

    /// Starts empty if the file cannot be read, since a host can tell all of it again.
    pub fn load_with_delay(path: PathBuf, delay: Duration) -> Arc<Self> {
        let read = std::fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        let value = read.unwrap_or_else(|error| {
            if error.kind() != ErrorKind::NotFound {
                tracing::warn!(%error, path = %path.display(), "could not read a host's copy");
            }
            T::default()
        });
        let state = Mutex::new(State { value, is_unsaved: false });
        Arc::new(Self { path, delay, state, writing: Mutex::default() })
    }

    pub fn read<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&lock(&self.state).value)
    }

    pub fn edit<R>(self: &Arc<Self>, edit: impl FnOnce(&mut T) -> R) -> R {
        let mut state = lock(&self.state);
        if !std::mem::replace(&mut state.is_unsaved, true) {
            let kept = self.clone();
            tokio::spawn(async move {
                tokio::time::sleep(kept.delay).await;
                tokio::task::spawn_blocking(move || kept.save());
            });
        }
        edit(&mut state.value)
    }

    /// Writes it now, if it has changed. It blocks.
    pub fn save(&self) {
        let _alone = lock(&self.writing);
        let mut state = lock(&self.state);
        if !std::mem::take(&mut state.is_unsaved) {
            return;
        }
        let text = serde_json::to_string(&state.value).map_err(std::io::Error::from);
        drop(state);
        let written = text.and_then(|text| replace_users_file(&self.path, &text, 0o600));
        // Its folder is gone once its host is forgotten.
        if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::NotFound) {
            tracing::warn!(%error, path = %self.path.display(), "could not write a host's copy");
        }
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
