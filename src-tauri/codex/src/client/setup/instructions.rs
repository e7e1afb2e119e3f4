//! The `AGENTS.md` files that Codex gives the model.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::layers::{ConfigLayer, ConfigSource};
use super::{cannot, on_disk, read_file, refused, shown};
use crate::choices::Access;
use crate::client::{Codex, PATIENCE};
use crate::connection::lock;
use crate::error::Error;
use crate::json::Lenient;

const LIMIT: &str = "project_doc_max_bytes";
const USUAL_LIMIT: u32 = 32 * 1024;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Instructions {
    /// In the order that the model gets them.
    pub files: Vec<InstructionFile>,
    /// The bytes that the project's files share.
    pub limit: u32,
    pub limit_source: ConfigSource,
    /// What the configuration's `developer_instructions` adds.
    pub developer: Option<(String, ConfigSource)>,
    /// The session's thread was loaded before the files last changed, and has them as they were.
    pub is_outdated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct InstructionFile {
    pub path: String,
    pub layer: ConfigLayer,
    pub bytes: u32,
    /// How many of them reach the model.
    pub kept: u32,
}

impl Codex {
    pub async fn instructions(
        &self,
        root: &Path,
        thread: Option<&str>,
    ) -> Result<Instructions, Error> {
        let (layers, paths) = (self.layers(root).await?, self.instruction_paths(root).await?);
        let limit = layers.effective[LIMIT].count().unwrap_or(USUAL_LIMIT);
        let source_of = |key: &str| {
            let layer = layers.deciding(|values| &values[key]);
            layer.map_or(ConfigSource::new(ConfigLayer::BuiltIn, None), |it| it.source.clone())
        };
        let developer = layers.effective["developer_instructions"].words();
        let developer = developer.map(|text| (text, source_of("developer_instructions")));
        let home = layers.codex_home()?;
        let (files, changed) = on_disk(move || measure(&paths, &home, limit)).await?;
        let thread = thread.filter(|thread| !lock(&self.0.outdated).contains(*thread));
        let loaded = thread.and_then(|thread| lock(&self.0.threads).get(thread).cloned());
        let is_outdated = loaded.is_some_and(|loaded| {
            let in_force = files.iter().filter(|file| file.kept > 0).map(|file| &file.path);
            changed > loaded.at || !in_force.eq(&loaded.instructions)
        });
        Ok(Instructions { files, limit, limit_source: source_of(LIMIT), developer, is_outdated })
    }

    /// Only of a file that is listed.
    pub async fn instruction_text(&self, root: &Path, path: PathBuf) -> Result<String, Error> {
        if !self.instruction_paths(root).await?.contains(&path) {
            return Err(refused("That file is no longer among the instructions."));
        }
        on_disk(move || read_file(&path)).await
    }

    /// As a new thread finds them with no limit, since Codex does not name a file that it drops.
    async fn instruction_paths(&self, root: &Path) -> Result<Vec<PathBuf>, Error> {
        if !self.abilities().profiles {
            return Err(refused(self.too_old()));
        }
        let params = json!({
            "cwd": shown(root),
            "permissions": Access::ReadOnly.profile_id(),
            "config": {LIMIT: u32::MAX},
        });
        let config = self.read_config(PATIENCE).await?;
        let started = self.probe("thread/start", params, &config).await?;
        Ok(started["instructionSources"].strings().into_iter().map(PathBuf::from).collect())
    }
}

/// Also gives the time of the latest change. The user's own file is never cut.
fn measure(
    paths: &[PathBuf],
    codex_home: &Path,
    mut left: u32,
) -> Result<(Vec<InstructionFile>, SystemTime), Error> {
    let (mut files, mut changed) = (Vec::new(), SystemTime::UNIX_EPOCH);
    for path in paths {
        let found = path.metadata().map_err(|error| cannot("read", path, &error))?;
        changed = changed.max(found.modified().unwrap_or(changed));
        let bytes = found.len().try_into().unwrap_or(u32::MAX);
        let (layer, kept) = match files.is_empty() && path.parent() == Some(codex_home) {
            true => (ConfigLayer::User, bytes),
            false => (ConfigLayer::Project, bytes.min(left)),
        };
        left -= if layer == ConfigLayer::Project { kept } else { 0 };
        files.push(InstructionFile { path: shown(path), layer, bytes, kept });
    }
    Ok((files, changed))
}
