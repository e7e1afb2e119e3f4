//! The settings as the window sees and edits them.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use lectern_files::editor::EditorInfo;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use serde::Serialize;
use ts_rs::TS;

use super::{SettingMistake, SettingValue, Settings, SettingsFile};
use crate::contract::Update;
use crate::error::{Code, Result};
use crate::{Lectern, blocking};

/// The state of the settings file.
#[derive(Debug, Serialize, TS)]
pub struct SettingsReport {
    pub path: String,
    /// Absent while the file cannot be parsed.
    pub settings: Option<Settings>,
    pub mistakes: Vec<SettingMistake>,
}

impl Lectern {
    /// Reads the file, and from then on tells the window when it changes.
    pub async fn settings(&self) -> Result<SettingsReport> {
        let is_watched = self.with(|hub| Ok(hub.settings_watcher.is_some())).await?;
        let app = self.clone();
        blocking(move || {
            let path = &app.home.settings;
            if !is_watched {
                let watcher = app.watch_settings(path).map_err(|error| {
                    let path = path.display();
                    Code::Settings.because(format!("Edits to {path} may need a restart: {error}."))
                });
                app.post(|hub| watcher.map(|watcher| hub.settings_watcher = Some(watcher)));
            }
            let (settings, mistakes) = match SettingsFile::read(path).map(|file| file.settings()) {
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
        let path = self.home.settings.clone();
        blocking(move || {
            let _alone = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
            SettingsFile::change(&path, &key, value)
        })
        .await
    }

    pub async fn editors(&self, custom_command: String) -> Result<Vec<EditorInfo>> {
        let launcher = self.environment.launcher().await;
        blocking(move || Ok(launcher.editors(&custom_command))).await
    }

    pub async fn open_settings_file(&self) -> Result<()> {
        let path = self.home.settings.clone();
        self.desktop(move |desktop| {
            SettingsFile::create(&path)?;
            desktop.open_path(&path)
        })
        .await
    }

    /// Watches folders, since editors save by replacing a file: the file's own, and its target's.
    fn watch_settings(&self, path: &Path) -> notify::Result<RecommendedWatcher> {
        let files = Vec::from_iter([path.to_owned()].into_iter().chain(path.canonicalize()));
        let names = Vec::from_iter(files.iter().filter_map(|it| Some(it.file_name()?.to_owned())));
        let app = self.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_ours = |path: &Path| names.iter().any(|name| path.ends_with(name));
            let is_other = |event: Event| {
                event.kind.is_access() || !event.paths.iter().any(|path| is_ours(path))
            };
            if !event.is_ok_and(is_other) {
                app.post(|hub| {
                    hub.viewer.tell(Update::SettingsChanged);
                    Ok(())
                });
            }
        })?;
        for folder in files.iter().filter_map(|file| file.parent()) {
            crate::home::create_private(folder)?;
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(watcher)
    }
}
