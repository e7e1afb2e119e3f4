//! The settings as the window sees and edits them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lectern_config::{SettingValue, SettingsFile, blocking, create_private};
use lectern_model::{Code, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::desktop::DesktopHandle;
use crate::screen::{Screen, SettingsReport, WindowUpdate};

#[derive(Clone)]
pub struct LiveSettings {
    path: PathBuf,
    desktop: DesktopHandle,
    screen: Screen,
    watcher: Arc<OnceLock<RecommendedWatcher>>,
}

impl LiveSettings {
    pub fn new(path: PathBuf, desktop: DesktopHandle, screen: Screen) -> Self {
        Self { path, desktop, screen, watcher: Arc::default() }
    }

    /// Reads the file, and from then on tells the page when it changes.
    pub async fn settings(&self) -> Result<SettingsReport> {
        let Self { path, screen, watcher, .. } = self.clone();
        blocking(move || {
            if watcher.get().is_none() {
                let watching = watch(&path, screen.clone()).map(|new| drop(watcher.set(new)));
                screen.report(watching.map_err(|error| {
                    let path = path.display();
                    Code::Settings.because(format!("Edits to {path} may need a restart: {error}."))
                }));
            }
            let (settings, mistakes) = match SettingsFile::read(&path).map(|file| file.settings()) {
                Ok((settings, mistakes)) => (Some(settings), mistakes),
                Err(mistake) => (None, vec![mistake]),
            };
            Ok(SettingsReport { path: path.display().to_string(), settings, mistakes })
        })
        .await
    }

    pub async fn set_setting(&self, key: String, value: SettingValue) -> Result<()> {
        // Two changes at once must not each start from the old text.
        static WRITING: Mutex<()> = Mutex::new(());
        let path = self.path.clone();
        blocking(move || {
            let _alone = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
            SettingsFile::change(&path, &key, value)
        })
        .await
    }

    pub async fn open_settings_file(&self) -> Result<()> {
        let path = self.path.clone();
        self.desktop
            .ask(move |desktop| {
                SettingsFile::create(&path)?;
                desktop.open_path(&path)
            })
            .await
    }
}

/// Watches folders, since editors save by replacing a file: the file's own, and its target's.
fn watch(path: &Path, screen: Screen) -> notify::Result<RecommendedWatcher> {
    let files = Vec::from_iter([path.to_owned()].into_iter().chain(path.canonicalize()));
    let names = Vec::from_iter(files.iter().filter_map(|it| Some(it.file_name()?.to_owned())));
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_ours = |path: &Path| names.iter().any(|name| path.ends_with(name));
        let is_other =
            |event: Event| event.kind.is_access() || !event.paths.iter().any(|path| is_ours(path));
        if !event.is_ok_and(is_other) {
            screen.tell(WindowUpdate::SettingsChanged);
        }
    })?;
    for folder in files.iter().filter_map(|file| file.parent()) {
        create_private(folder)?;
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}
