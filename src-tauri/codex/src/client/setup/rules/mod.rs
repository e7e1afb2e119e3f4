//! The lasting rules on what may run. Codex has no method to list or remove them.

mod check;
mod parse;

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use self::check::RuleCheck;
use super::config_file::Edit;
use super::layers::{ConfigLayer, ConfigSource, Layer, Layers};
use super::{cannot, on_disk, read_file, refused, shown};
use crate::client::Codex;
use crate::error::Error;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Rules {
    pub files: Vec<RuleFile>,
    pub tools: Vec<ToolApproval>,
    /// Why Codex cannot load the files.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct RuleFile {
    pub path: String,
    pub layer: ConfigLayer,
    pub rules: Vec<Rule>,
    /// Why its rules are not in force.
    pub ignored: Option<String>,
    /// Why they cannot be revoked here.
    pub locked: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Rule {
    pub kind: RuleKind,
    /// The beginning of a command line, an address, or the code of a computed rule.
    pub subject: String,
    pub decision: Option<RuleDecision>,
    pub justification: Option<String>,
    pub line: u32,
    /// As the file has it.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RuleKind {
    Command,
    Network,
    /// Code that makes rules, which only its author can safely change.
    Computed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RuleDecision {
    Allow,
    Ask,
    Deny,
}

/// An MCP server's tool that runs without asking.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolApproval {
    /// Of its setting in the configuration.
    pub key: Vec<String>,
    pub server: String,
    /// Nothing stands for all of the server's.
    pub tool: Option<String>,
    pub source: ConfigSource,
    pub locked: Option<String>,
}

impl RuleDecision {
    fn named(name: &str) -> Option<Self> {
        match name {
            "allow" => Some(Self::Allow),
            "prompt" | "ask" => Some(Self::Ask),
            "forbidden" | "deny" => Some(Self::Deny),
            _ => None,
        }
    }
}

impl Codex {
    /// Those that apply in `root`.
    pub async fn rules(&self, root: &Path) -> Result<Rules, Error> {
        let layers = self.layers(root).await?;
        let tools = layers.all.iter().flat_map(tool_approvals).collect();
        let files = on_disk(move || rule_files(&layers)).await?;
        let problem = self.problem_with(&files).await;
        Ok(Rules { files, tools, problem })
    }

    /// Takes a rule out of its file, and leaves every other byte. Loaded threads keep the rule.
    pub async fn revoke_rule(&self, root: &Path, path: String, rule: Rule) -> Result<(), Error> {
        let layers = self.layers(root).await?;
        on_disk(move || {
            let file = rule_files(&layers)?.into_iter().find(|file| file.path == path);
            match file.ok_or_else(|| changed(&path))?.locked {
                Some(reason) => Err(refused(reason)),
                None if rule.kind == RuleKind::Computed => {
                    Err(refused(format!("That is no simple rule. Change it in {path}.")))
                }
                None => match remove(path.as_ref(), &rule) {
                    Ok(true) => Ok(()),
                    Ok(false) => Err(changed(&path)),
                    Err(error) => Err(cannot("change", path.as_ref(), &error)),
                },
            }
        })
        .await
    }

    /// Takes the `key` of a [`ToolApproval`].
    pub async fn revoke_tool_approval(&self, root: &Path, key: &[String]) -> Result<(), Error> {
        let layers = self.layers(root).await?;
        if !tool_approvals(layers.user()?).iter().any(|approval| approval.key == key) {
            return Err(changed("config.toml"));
        }
        let key = Vec::from_iter(key.iter().map(String::as_str));
        self.write_config(&layers, vec![Edit::new(&key, ())]).await
    }
}

fn changed(file: &str) -> Error {
    refused(format!("{file} has changed meanwhile, so it was left alone. Look again, and retry."))
}

/// Says whether the rule was still there. It works in place, under the lock that Codex takes to
/// add a rule, so that neither loses the other's change.
fn remove(path: &Path, rule: &Rule) -> io::Result<bool> {
    let mut file = File::options().read(true).write(true).open(path)?;
    file.lock()?;
    let mut source = String::new();
    file.read_to_string(&mut source)?;
    let Some((_, span)) = parse::rules(&source).into_iter().find(|(found, _)| found == rule) else {
        return Ok(false);
    };
    let gone = parse::extent(&source, span);
    file.write_all_at(&source.as_bytes()[gone.end..], gone.start as u64)?;
    file.set_len((source.len() - gone.len()) as u64)?;
    file.sync_all().map(|()| true)
}

/// Each layer has its own, in a folder beside its `config.toml`.
fn rule_files(layers: &Layers) -> Result<Vec<RuleFile>, Error> {
    let mut files = Vec::<RuleFile>::new();
    for layer in layers.all.iter().rev() {
        let Some(folder) = layer.folder().map(|folder| folder.join("rules")) else { continue };
        let entries = match std::fs::read_dir(&folder) {
            Err(_) if !folder.is_dir() => continue,
            entries => entries.map_err(|error| cannot("list", &folder, &error))?,
        };
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == "rules"));
        paths.retain(|path| !files.iter().any(|file| Path::new(&file.path) == path));
        paths.sort();
        files.extend(paths.iter().map(|path| rule_file(path, layer)));
    }
    Ok(files)
}

fn rule_file(path: &Path, layer: &Layer) -> RuleFile {
    let source = match path.is_symlink() {
        true => Err(refused("Codex ignores a rules file that is a symlink. Put a copy here.")),
        false => read_file(path),
    };
    let rules = parse::rules(source.as_deref().unwrap_or_default());
    let is_own = matches!(layer.source.layer, ConfigLayer::User | ConfigLayer::Project);
    RuleFile {
        path: shown(path),
        layer: layer.source.layer,
        rules: rules.into_iter().map(|(rule, _)| rule).collect(),
        ignored: layer.ignored.clone().or(source.err().map(|error| error.to_string())),
        locked: (!is_own).then(|| "Only an administrator changes these rules.".to_owned()),
    }
}

/// "Always allow" on a tool is kept in the configuration, with its server or its plugin.
fn tool_approvals(layer: &Layer) -> Vec<ToolApproval> {
    fn entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
        table.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }
    let values = if layer.ignored.is_none() { &layer.values } else { &Value::Null };
    let plugins = entries(&values["plugins"]).map(|(id, it)| (vec!["plugins", id], it));
    let mut tables = vec![(vec!["apps"], &values["apps"])];
    for (path, holder) in [(Vec::new(), values)].into_iter().chain(plugins) {
        tables.push(([&path[..], &["mcp_servers"]].concat(), &holder["mcp_servers"]));
    }
    let mut found = Vec::new();
    for (path, table) in tables {
        for (server, settings) in entries(table) {
            let all = "default_tools_approval_mode";
            let each = entries(&settings["tools"]).map(|(tool, it)| {
                (Some(tool), vec!["tools", tool, "approval_mode"], &it["approval_mode"])
            });
            let modes = [(None, vec![all], &settings[all])].into_iter().chain(each);
            found.extend(modes.filter(|(.., mode)| *mode == "approve").map(|(tool, key, _)| {
                ToolApproval {
                    key: path.iter().chain([&server]).chain(&key).map(|&it| it.into()).collect(),
                    server: server.to_owned(),
                    tool: tool.map(str::to_owned),
                    source: layer.source.clone(),
                    locked: layer.source.why_locked(),
                }
            }));
        }
    }
    found
}
