//! The folders of this machine, for a window on another, whose file dialog cannot show them.

use std::path::{Path, PathBuf};

use lectern_config::{blocking, canonical_folder};
use lectern_model::{Code, Folders, Result};

use crate::hub::Engine;

const NAME_LIMIT: usize = 5000;

pub async fn folders_in(engine: &Engine, folder: String) -> Result<Folders> {
    let home = PathBuf::from(engine.environment.get("HOME").await.unwrap_or_default());
    let folder = Path::new(&folder);
    let folder = home.join(folder.strip_prefix("~").unwrap_or(folder));
    blocking(move || {
        let path = canonical_folder(&folder)?;
        let entries = std::fs::read_dir(&path).map_err(|error| {
            Code::BadRequest.because(format!("Cannot list {path}: {error}. Choose another folder."))
        })?;
        let folders = entries.flatten().filter(|entry| entry.path().is_dir());
        let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names = Vec::from_iter(names.take(NAME_LIMIT + 1));
        let is_cut = names.len() > NAME_LIMIT;
        names.truncate(NAME_LIMIT);
        names.sort_by_cached_key(|name| name.to_lowercase());
        Ok(Folders { path, names, is_cut })
    })
    .await
}
