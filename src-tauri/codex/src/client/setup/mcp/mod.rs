//! MCP servers, as they are configured.

mod form;
mod paste;
mod secrets;
mod status;
mod trial;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use self::form::{McpForm, McpVariable};
pub use self::paste::read_pasted;
pub use self::status::{McpState, McpStatus, McpTool};
use super::config_file::Edit;
use super::layers::{ConfigSource, Layer, Layers};
use super::refused;
use crate::client::Codex;
use crate::error::Error;
use crate::json::merge;

const SERVERS: &str = "mcp_servers";

/// It holds no secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct McpServer {
    pub form: McpForm,
    pub enabled: bool,
    pub source: ConfigSource,
    /// Why it cannot be changed here.
    pub locked: Option<String>,
}

impl Layers {
    fn server_names(&self) -> BTreeSet<&str> {
        let tables = self.all.iter().filter_map(|layer| layer.values[SERVERS].as_object());
        tables.flat_map(|table| table.keys().map(String::as_str)).collect()
    }

    /// A server's settings, and the layer that has the last word on them.
    fn server(&self, name: &str) -> Option<(Value, &Layer)> {
        let has_it = |layer: &&Layer| layer.values[SERVERS][name].is_object();
        let Some(last) = self.deciding(|values| &values[SERVERS][name]) else {
            return self.all.iter().find(has_it).map(|it| (it.values[SERVERS][name].clone(), it));
        };
        let mut settings = Value::Null;
        for layer in self.all.iter().rev().filter(has_it).filter(|it| it.ignored.is_none()) {
            merge(&mut settings, layer.values[SERVERS][name].clone());
        }
        Some((settings, last))
    }

    /// The settings of a server that the user may change, if they are still at `version`.
    fn own_server(&self, name: &str, version: Option<&str>) -> Result<Value, Error> {
        let gone = || refused(format!("config.toml no longer has {name}. Add it again."));
        let (settings, layer) = self.server(name).ok_or_else(gone)?;
        if let Some(reason) = layer.source.why_locked() {
            return Err(refused(reason));
        }
        if version.is_some_and(|version| version != version_of(&settings)) {
            return Err(refused(format!(
                "{name} has changed in config.toml meanwhile, so nothing was written. Look at it again, and retry."
            )));
        }
        Ok(settings)
    }
}

fn version_of(settings: &Value) -> String {
    let mut hasher = DefaultHasher::new();
    settings.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

impl Codex {
    /// By name. It starts none of them.
    pub async fn mcp_servers(&self, root: &Path) -> Result<Vec<McpServer>, Error> {
        let layers = self.layers(root).await?;
        let describe = |name| {
            let (settings, layer) = layers.server(name)?;
            Some(McpServer {
                form: McpForm::of(name, &settings),
                enabled: settings["enabled"] != false && layer.ignored.is_none(),
                source: layer.source.clone(),
                locked: layer.ignored.clone().or_else(|| layer.source.why_locked()),
            })
        };
        Ok(layers.server_names().into_iter().filter_map(describe).collect())
    }

    /// Adds a server, or writes the keys that differ if the form has a version.
    pub async fn save_mcp_server(&self, root: &Path, form: &McpForm) -> Result<(), Error> {
        let (layers, name) = (self.layers(root).await?, form.name.trim());
        let edits = match &form.version {
            Some(version) => form.edits(&layers.own_server(name, Some(version))?)?,
            None if layers.server(name).is_some() => {
                return Err(refused(format!(
                    "There is a server named {name}. Choose another name."
                )));
            }
            None => vec![form.addition()?],
        };
        self.write_config(&layers, edits).await
    }

    pub async fn enable_mcp_server(&self, root: &Path, name: &str, on: bool) -> Result<(), Error> {
        let layers = self.layers(root).await?;
        layers.own_server(name, None)?;
        // Without the key it is on, unless a lower layer says otherwise.
        let is_shared =
            layers.all.iter().filter(|it| !it.values[SERVERS][name].is_null()).count() > 1;
        let value = (!on || is_shared).then_some(on);
        self.write_config(&layers, vec![Edit::new(&[SERVERS, name, "enabled"], value)]).await
    }

    pub async fn remove_mcp_server(
        &self,
        root: &Path,
        name: &str,
        version: &str,
    ) -> Result<(), Error> {
        let layers = self.layers(root).await?;
        layers.own_server(name, Some(version))?;
        self.write_config(&layers, vec![Edit::new(&[SERVERS, name], ())]).await
    }
}
