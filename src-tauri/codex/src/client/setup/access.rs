//! What a session may read, write and reach, the default for that, and a folder's trust.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::config_file::Edit;
use super::layers::{ConfigLayer, ConfigSource, Layer, Layers};
use super::{refused, shown};
use crate::choices::{Access, Choices};
use crate::client::permissions::Sandbox;
use crate::client::{AccessOffer, Codex, PATIENCE, ThreadOptions};
use crate::error::Error;
use crate::json::Lenient;

const PROFILE: &str = "default_permissions";
/// The older way to name a built-in profile, over which the other wins.
const MODE: &str = "sandbox_mode";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AccessReport {
    /// The id of the permission profile that the session's next turn has.
    pub profile: String,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
    pub denied: Vec<String>,
    pub network: bool,
    /// The hosts that the profile names, each with whether it is allowed.
    pub hosts: Vec<(String, bool)>,
    /// What can be made the default.
    pub defaults: AccessOffer,
    pub default_source: ConfigSource,
    /// Why the default cannot be changed here.
    pub default_locked: Option<String>,
    /// Those that the session has besides its root.
    pub added_folders: Vec<String>,
    /// The folder whose trust counts.
    pub folder: String,
    pub trust: FolderTrust,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FolderTrust {
    Trusted,
    Undecided,
    Untrusted,
}

impl Layers {
    fn deciding_access(&self) -> Option<&Layer> {
        self.deciding(|values| values.get(PROFILE).unwrap_or(&values[MODE]))
    }

    /// The user's file wins over the system's.
    fn why_access_is_locked(&self) -> Option<String> {
        let source = &self.deciding_access()?.source;
        source
            .why_locked()
            .filter(|_| ![ConfigLayer::System, ConfigLayer::BuiltIn].contains(&source.layer))
    }

    /// Codex looks up the folder, then the top of its checkout, and then the repository that
    /// this is a worktree of.
    fn trust_of(&self, folder: &Path) -> (PathBuf, FolderTrust) {
        let top = folder.ancestors().find(|it| it.join(".git").exists());
        let main = top.and_then(main_checkout);
        let decided = [folder].into_iter().chain(top).chain(main.as_deref()).find_map(|folder| {
            let level = self.effective["projects"][&shown(folder)]["trust_level"].as_str()?;
            let trust =
                if level == "trusted" { FolderTrust::Trusted } else { FolderTrust::Untrusted };
            Some((folder.to_owned(), trust))
        });
        decided.unwrap_or((folder.to_owned(), FolderTrust::Undecided))
    }
}

/// A worktree's `.git` is a file that names `MAIN/.git/worktrees/NAME`.
fn main_checkout(worktree: &Path) -> Option<PathBuf> {
    let link = std::fs::read_to_string(worktree.join(".git")).ok()?;
    let own = worktree.join(link.strip_prefix("gitdir:")?.trim()).canonicalize().ok()?;
    let all = own.parent().filter(|it| it.ends_with("worktrees"))?;
    Some(all.parent()?.parent()?.to_owned())
}

impl Codex {
    pub async fn access_report(&self, options: &ThreadOptions) -> Result<AccessReport, Error> {
        if !self.abilities().profiles {
            return Err(refused(self.too_old()));
        }
        let worktree = options.worktree.as_ref();
        let root = worktree.map_or(&self.0.folder, |worktree| &worktree.root);
        let config = self.with_usual(self.read_config(PATIENCE).await?, false).await?;
        let grant = self.grant(&config, &options.choices, worktree)?;
        let step = grant.steps.last().ok_or_else(|| Error::unreadable("a thread's access"))?;
        let policy = match step {
            Sandbox::Policy(_, policy) => policy.clone(),
            Sandbox::Profile(id) => {
                self.probe("thread/start", json!({"permissions": id}), &config).await?["sandbox"]
                    .take()
            }
        };
        let id = step.id();
        let profiles =
            worktree.map_or(config.profiles.clone(), |it| config.profiles.in_worktree(it));
        let (added, lineage) = (options.choices.folders(), profiles.lineage(id));
        let roots = Vec::from_iter([root.as_path()].into_iter().chain(added.iter().map(Path::new)));
        let rules = BTreeMap::from_iter(roots.iter().flat_map(|root| profiles.rules(id, root)));
        let denied = roots.iter().flat_map(|root| profiles.denied(id, root));
        let denied = BTreeSet::from_iter(denied.chain(grant.denied.clone()));
        let having = |access: &'static str| {
            rules.iter().filter(move |(_, it)| *it == access).map(|(path, _)| shown(path))
        };
        let mut writes =
            BTreeSet::from_iter(having("write").chain(policy["writableRoots"].strings()));
        let is_full = policy["type"] == "dangerFullAccess";
        if is_full {
            writes = BTreeSet::from(["/".to_owned()]);
        } else if lineage.contains(&Access::Workspace.profile_id()) {
            writes.extend(roots.iter().map(|root| shown(root)));
            writes.extend((policy["excludeSlashTmp"] != true).then(|| "/tmp".to_owned()));
            writes
                .extend(self.variable("TMPDIR").filter(|_| policy["excludeTmpdirEnvVar"] != true));
        }
        let domains = lineage.iter().rev().map(|id| &profiles.table[*id]["network"]["domains"]);
        let hosts = domains.filter_map(Value::as_object).flatten();
        let hosts = BTreeMap::from_iter(hosts.map(|(host, it)| (host.clone(), it == "allow")));

        let mut defaults = self.access_offer(&Choices::default()).await?;
        // A session that changes its profile keeps the default's denials. A new default does not.
        for option in &mut defaults.options {
            let lifts = defaults.usual.iter().flat_map(|it| config.profiles.lifts(it, &option.id));
            option.lifts = lifts.map(|lift| lift.path).collect();
        }
        let layers = self.layers(&self.0.folder).await?;
        let (folder, trust) = layers.trust_of(&self.0.folder);
        let built_in = ConfigSource::new(ConfigLayer::BuiltIn, None);
        Ok(AccessReport {
            profile: id.to_owned(),
            reads: having("read").collect(),
            writes: Vec::from_iter(writes),
            denied: Vec::from_iter(denied),
            added_folders: added.to_vec(),
            network: is_full || policy["networkAccess"] == true,
            hosts: Vec::from_iter(hosts),
            defaults,
            default_source: layers.deciding_access().map_or(built_in, |it| it.source.clone()),
            default_locked: layers.why_access_is_locked(),
            folder: shown(&folder),
            trust,
        })
    }

    /// Makes a permission profile the one of every thread that has not chosen another.
    pub async fn set_default_access(&self, id: &str) -> Result<(), Error> {
        let layers = self.layers(&self.0.folder).await?;
        if let Some(reason) = layers.why_access_is_locked() {
            return Err(refused(reason));
        }
        let offer = self.access_offer(&Choices::default()).await?;
        if !offer.options.iter().any(|option| option.id == id && option.allowed) {
            return Err(refused(format!("Codex does not offer the profile {id}. Choose another.")));
        }
        // A built-in profile ignores `sandbox_workspace_write`, which the older key keeps in force.
        let uses_profiles = !layers.effective[PROFILE].is_null();
        let edit = match Access::of_profile(id).filter(|_| !uses_profiles) {
            Some(access) => Edit::new(&[MODE], access.sandbox_names().0),
            None => Edit::new(&[PROFILE], id),
        };
        self.write_config(&layers, vec![edit]).await
    }

    /// Marks `folder` as trusted in the user's `config.toml`, for threads loaded from now on.
    pub async fn trust(&self, folder: &Path) -> Result<(), Error> {
        let edit = Edit::new(&["projects", &shown(folder), "trust_level"], "trusted");
        self.write_config(&self.layers(&self.0.folder).await?, vec![edit]).await
    }

    /// Gives or takes back the trust in the server's folder.
    pub async fn set_trust(&self, is_trusted: bool) -> Result<(), Error> {
        let layers = self.layers(&self.0.folder).await?;
        let folder = shown(&layers.trust_of(&self.0.folder).0);
        let edit =
            Edit::new(&["projects", &folder, "trust_level"], is_trusted.then_some("trusted"));
        self.write_config(&layers, vec![edit]).await
    }
}
