//! The layers of Codex's configuration, and writing to the user's.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::config_file::{self, Edit};
use super::{cannot, on_disk, refused, shown};
use crate::client::Codex;
use crate::error::Error;
use crate::json::Lenient;

/// Every workspace's Codex writes the same file.
static WRITING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

/// Where a setting comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ConfigSource {
    pub layer: ConfigLayer,
    pub file: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ConfigLayer {
    BuiltIn,
    System,
    User,
    /// A file that the user has laid over their `config.toml`.
    Profile,
    Project,
    Plugin,
    /// The arguments that Codex was started with.
    Flags,
    Managed,
}

impl ConfigSource {
    pub(super) fn new(layer: ConfigLayer, file: Option<String>) -> Self {
        Self { layer, file }
    }

    fn decode(name: &Value) -> Self {
        let layer = match name["type"].as_str().unwrap_or_default() {
            "packagedDefaults" => ConfigLayer::BuiltIn,
            "system" => ConfigLayer::System,
            "user" if name["profile"].is_null() => ConfigLayer::User,
            "user" => ConfigLayer::Profile,
            "project" => ConfigLayer::Project,
            "sessionFlags" => ConfigLayer::Flags,
            _ => ConfigLayer::Managed,
        };
        let of_project = name["dotCodexFolder"].as_str().map(|it| format!("{it}/config.toml"));
        Self { layer, file: name["file"].string().or(of_project) }
    }

    /// Why what it sets cannot be changed through Codex, which writes only the user's file.
    pub(super) fn why_locked(&self) -> Option<String> {
        Some(match (self.layer, &self.file) {
            (ConfigLayer::User, _) => return None,
            (ConfigLayer::Managed, _) => "A managed policy sets this.".to_owned(),
            (ConfigLayer::Flags, _) => "backend_args sets this, in Lectern's settings.".to_owned(),
            (_, Some(file)) => format!("Codex writes only your own config.toml. Edit {file}."),
            (_, None) => "Codex writes only your own config.toml.".to_owned(),
        })
    }
}

pub(super) struct Layer {
    pub source: ConfigSource,
    pub values: Value,
    /// Why Codex leaves it out.
    pub ignored: Option<String>,
    version: Value,
}

impl Layer {
    pub fn folder(&self) -> Option<&Path> {
        Path::new(self.source.file.as_ref()?).parent()
    }
}

/// The configuration as it applies in one folder.
pub(super) struct Layers {
    pub effective: Value,
    /// The one that wins comes first.
    pub all: Vec<Layer>,
}

impl Layers {
    /// The layer that decides what `pick` finds.
    pub fn deciding(&self, pick: impl Fn(&Value) -> &Value) -> Option<&Layer> {
        self.all.iter().find(|layer| layer.ignored.is_none() && !pick(&layer.values).is_null())
    }

    pub fn user(&self) -> Result<&Layer, Error> {
        let user = self.all.iter().find(|layer| layer.source.layer == ConfigLayer::User);
        user.ok_or_else(|| Error::unreadable("its configuration"))
    }

    pub fn user_file(&self) -> Result<PathBuf, Error> {
        let file = self.user()?.source.file.as_ref().map(PathBuf::from);
        file.ok_or_else(|| Error::unreadable("its configuration"))
    }

    pub fn codex_home(&self) -> Result<PathBuf, Error> {
        Ok(self.user_file()?.with_file_name(""))
    }
}

impl Codex {
    pub(super) async fn layers(&self, root: &Path) -> Result<Layers, Error> {
        let params = json!({"cwd": shown(root), "includeLayers": true});
        let mut read = self.call("config/read", params).await.map_err(|it| self.explain(it))?;
        let layer = |layer: &Value| Layer {
            source: ConfigSource::decode(&layer["name"]),
            values: layer["config"].clone(),
            ignored: layer["disabledReason"].words().map(|reason| match reason.contains("trust") {
                true => "Codex ignores this until you trust the folder, under Access.".to_owned(),
                false => reason,
            }),
            version: layer["version"].clone(),
        };
        let all = read["layers"].list().iter().map(layer).collect();
        Ok(Layers { effective: read["config"].take(), all })
    }

    /// What a managed policy requires. Null without one.
    pub(super) async fn requirements(&self) -> Result<Value, Error> {
        match self.call("configRequirements/read", Value::Null).await {
            Err(Error::Unsupported) => Ok(Value::Null),
            read => Ok(read?["requirements"].take()),
        }
    }

    /// Makes `edits` in the user's `config.toml`, unless that has changed since `seen` was read.
    pub(super) async fn write_config(&self, seen: &Layers, edits: Vec<Edit>) -> Result<(), Error> {
        if edits.is_empty() {
            return Ok(());
        }
        let wire = Vec::from_iter(edits.iter().map(Edit::to_wire));
        let params = json!({"edits": wire, "expectedVersion": seen.user()?.version});
        self.change_config(seen, "config/batchWrite", params, edits).await
    }

    /// Calls a method that writes the user's `config.toml`, and then mends what that has spoilt.
    pub(super) async fn change_config(
        &self,
        seen: &Layers,
        method: &str,
        params: Value,
        edits: Vec<Edit>,
    ) -> Result<(), Error> {
        let _alone = WRITING.lock().await;
        let file = seen.user_file()?;
        let before = match tokio::fs::read_to_string(&file).await {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| cannot("read", &file, &error))?,
        };
        self.call(method, params).await.map_err(|error| match error {
            Error::Refused(reason) if reason.contains("modified since") => {
                refused("config.toml has just changed, so nothing was written. Try again.")
            }
            error => self.explain(error),
        })?;
        on_disk(move || {
            config_file::mend(&file, &before, &edits).map_err(|it| cannot("write", &file, &it))
        })
        .await
    }
}
