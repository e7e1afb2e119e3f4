//! Hooks, and the trust that Codex wants before it runs one.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::config_file::Edit;
use super::layers::{ConfigLayer, ConfigSource};
use super::{refused, shown};
use crate::client::Codex;
use crate::decode::hook;
use crate::error::Error;
use crate::event::Hook;
use crate::json::Lenient;
use crate::outcomes::Subject;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct HookList {
    pub hooks: Vec<ListedHook>,
    /// What Codex could not load, or leaves out.
    pub problems: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedHook {
    pub key: String,
    /// Of its definition, which is what the user trusts.
    pub hash: String,
    pub event: String,
    pub matcher: Option<String>,
    /// Its whole command, or the tool that it calls.
    pub command: String,
    pub source: ConfigSource,
    pub trust: HookTrust,
    pub enabled: bool,
    /// Since this Codex was started.
    pub last_run: Option<Hook>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum HookTrust {
    Managed,
    Trusted,
    Untrusted,
    /// It has changed since it was trusted.
    Modified,
}

impl Codex {
    /// In the order that they run.
    pub async fn hooks(&self, root: &Path) -> Result<HookList, Error> {
        let listed = self.call("hooks/list", json!({"cwds": [shown(root)]})).await;
        let listed = &listed.map_err(|error| self.explain(error))?["data"][0];
        let error =
            |it: &Value| Some(format!("{}: {}", it["path"].as_str()?, it["message"].as_str()?));
        let mut problems = Vec::from_iter(listed["errors"].list().iter().filter_map(error));
        problems.extend(listed["warnings"].strings());
        if self.requirements().await?["allowManagedHooksOnly"] == true {
            problems.push("A managed policy allows only its own hooks.".to_owned());
        }
        let hooks = listed["hooks"].list().iter().filter_map(|it| self.listed_hook(it)).collect();
        Ok(HookList { hooks, problems })
    }

    /// Trusts a hook, if it is still the one whose `hash` the user saw.
    pub async fn trust_hook(&self, root: &Path, key: &str, hash: &str) -> Result<(), Error> {
        if !self.hooks(root).await?.hooks.iter().any(|hook| hook.key == key && hook.hash == hash) {
            return Err(refused("The hook has changed meanwhile. Read its command again first."));
        }
        let edit = Edit::new(&["hooks", "state", key, "trusted_hash"], hash);
        self.write_config(&self.layers(root).await?, vec![edit]).await
    }

    fn listed_hook(&self, listed: &Value) -> Option<ListedHook> {
        let layer = match listed["source"].as_str() {
            Some("user") => ConfigLayer::User,
            Some("project") => ConfigLayer::Project,
            Some("plugin") => ConfigLayer::Plugin,
            Some("system") => ConfigLayer::System,
            Some("sessionFlags") => ConfigLayer::Flags,
            _ => ConfigLayer::Managed,
        };
        let tool = listed["server"].as_str().zip(listed["tool"].as_str());
        let tool = tool.map(|(server, tool)| format!("{server}.{tool}"));
        let last_run = Subject::hook(listed).and_then(|it| self.0.connection.outcomes.last(&it));
        let last_run = last_run.filter(|run| run["eventName"] == listed["eventName"]);
        let trust = serde_json::from_value(listed["trustStatus"].clone());
        Some(ListedHook {
            key: listed["key"].string()?,
            hash: listed["currentHash"].string().unwrap_or_default(),
            event: hook::event(listed)?,
            matcher: listed["matcher"].words(),
            command: listed["command"].string().or(tool).or(listed["handlerType"].string())?,
            source: ConfigSource::new(layer, listed["sourcePath"].string()),
            trust: trust.unwrap_or(HookTrust::Untrusted),
            enabled: listed["enabled"] != false,
            last_run: last_run.as_ref().and_then(hook::run),
        })
    }
}
