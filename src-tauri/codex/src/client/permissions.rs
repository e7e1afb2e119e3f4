//! Turns a choice of access into what Codex is told, so that the user's denials hold.
//!
//! A thread that is loaded with a profile has only that profile's denials, and one that changes
//! its profile keeps those that it had. So a thread is loaded with the configured profile and then
//! changed to the chosen one, unless the user has agreed to lift its denials.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

use super::config::Config;
use super::{Codex, PATIENCE, SHORT_PATIENCE, WorktreePaths};
use crate::choices::{Access, Choices};
use crate::error::Error;
use crate::json::Lenient;

/// The access that a session can be given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AccessOffer {
    pub options: Vec<AccessOption>,
    /// The id of the option that Codex's configuration gives, if that is known.
    pub usual: Option<String>,
    /// The paths and glob patterns that the session's next turn cannot read.
    pub denied: Vec<String>,
}

/// A permission profile. A Codex that has none is offered the built-in ones, as sandboxes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AccessOption {
    pub id: String,
    pub description: Option<String>,
    /// A managed policy can forbid it.
    pub allowed: bool,
    /// What the configured or the chosen profile denies, and choosing this one would open.
    pub lifts: Vec<String>,
}

/// What Codex is told of a thread's access.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Grant {
    /// The thread is loaded with the first, and changes to each in order.
    pub steps: Vec<Sandbox>,
    pub approvals: Map<String, Value>,
    pub denied: Vec<String>,
    /// The profiles as they are defined now, since Codex reads them only when one is named.
    pub profiles: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Sandbox {
    Profile(String),
    /// For a Codex without profiles, or a workspace sandbox that is configured without them.
    Policy(Access, Value),
}

impl Sandbox {
    pub fn id(&self) -> &str {
        match self {
            Self::Profile(id) => id,
            Self::Policy(access, _) => access.profile_id(),
        }
    }

    pub fn add_to_load(&self, params: &mut Value) {
        match self {
            Self::Profile(id) => params["permissions"] = json!(id),
            Self::Policy(access, _) => params["sandbox"] = json!(access.sandbox_names().0),
        }
    }

    pub fn add_to_change(&self, params: &mut Value) {
        match self {
            Self::Profile(id) => params["permissions"] = json!(id),
            Self::Policy(_, policy) => params["sandboxPolicy"] = policy.clone(),
        }
    }
}

impl Config {
    fn usual_id(&self) -> Option<&str> {
        self.usual.as_ref().map(|usual| usual.setup.profile_id())
    }

    /// What the user is asked about before `id` is chosen. The two sandboxed built-in profiles
    /// are choices of where to write, and keep every denial that can be kept.
    fn lifts(&self, id: &str) -> Vec<String> {
        let lifts = self.usual_id().map_or(Vec::new(), |usual| self.profiles.lifts(usual, id));
        let is_sandboxed = Access::of_profile(id).is_some_and(|access| access != Access::Full);
        if is_sandboxed && lifts.iter().all(|lift| lift.can_be_kept) {
            return Vec::new();
        }
        lifts.into_iter().map(|lift| lift.path).collect()
    }

    /// As [`Self::lifts`], with the denials that go when the `chosen` profile is left.
    fn lifts_from(&self, chosen: Option<&str>, id: &str) -> Vec<String> {
        let chosen = chosen.filter(|chosen| self.profiles.has(chosen));
        let left = chosen.into_iter().flat_map(|chosen| self.profiles.lifts(chosen, id));
        // What the configured profile denies too is either kept or named already.
        let is_usual = |path: &String| {
            self.usual_id().is_some_and(|usual| self.profiles.is_denied(usual, path.as_ref()))
        };
        let left = left.map(|lift| lift.path).filter(|path| !is_usual(path));
        self.lifts(id).into_iter().chain(left).collect()
    }
}

impl Codex {
    /// `choices` are those of the session that the offer is for.
    pub async fn access_offer(&self, choices: &Choices) -> Result<AccessOffer, Error> {
        let config = self.with_usual(self.read_config(SHORT_PATIENCE).await?, false).await?;
        let listed = match self.abilities().profiles {
            true => {
                let params = json!({"cwd": self.0.folder.to_string_lossy()});
                self.list_all("permissionProfile/list", params).await?
            }
            false => Access::ALL.map(|access| json!({"id": access.profile_id()})).into(),
        };
        let option = |listed: &Value| {
            let id = listed["id"].string()?;
            let (description, allowed) =
                (listed["description"].words(), listed["allowed"] != false);
            let lifts = config.lifts_from(choices.profile_id(), &id);
            Some(AccessOption { lifts, id, description, allowed })
        };
        // A choice that cannot hold is what the user has come to change.
        let grant = self.grant(&config, choices, None);
        let grant = grant.or_else(|_| self.grant(&config, &Choices::default(), None))?;
        Ok(AccessOffer {
            options: listed.iter().filter_map(option).collect(),
            usual: config.usual_id().map(str::to_owned),
            denied: grant.denied,
        })
    }

    /// The id of the configured profile, or of the workspace sandbox if that one has full access.
    pub async fn usual_short_of_full(&self) -> Result<String, Error> {
        let config = self.with_usual(self.read_config(PATIENCE).await?, true).await?;
        let usual = config.usual.as_ref().filter(|usual| usual.setup.access != Access::Full);
        Ok(usual.map_or(Access::Workspace.profile_id(), |it| it.setup.profile_id()).to_owned())
    }

    /// The paths and glob patterns that the configured profile, or that of any of `all`, denies to
    /// a thread. The configuration is as it was last read.
    pub async fn denied(
        &self,
        all: &[Choices],
        worktree: Option<&WorktreePaths>,
    ) -> Result<Vec<String>, Error> {
        if !self.abilities().profiles {
            return Ok(Vec::new());
        }
        let config = self.config().await?;
        if config.profiles.table.is_null() {
            return Ok(Vec::new());
        }
        let config = self.with_usual(config, false).await?;
        let profiles =
            worktree.map_or(config.profiles.clone(), |it| config.profiles.in_worktree(it));
        let root = worktree.map_or(&self.0.folder, |worktree| &worktree.root);
        let ids: BTreeSet<_> =
            all.iter().filter_map(Choices::profile_id).chain(config.usual_id()).collect();
        let added = all.iter().flat_map(Choices::folders).map(Path::new);
        let mut denied = BTreeSet::new();
        for folder in added.chain([root.as_path()]) {
            denied.extend(ids.iter().flat_map(|id| profiles.denied(id, folder)));
        }
        Ok(Vec::from_iter(denied))
    }

    /// Whether a thread with these choices can read an absolute path outside its folder.
    pub async fn can_read(&self, choices: &Choices, path: &Path) -> Result<bool, Error> {
        let config = self.with_usual(self.config().await?, false).await?;
        let steps = self.grant(&config, choices, None)?.steps;
        let mut known = steps.iter().map(Sandbox::id).filter(|id| config.profiles.has(id));
        Ok(!known.any(|id| config.profiles.is_denied(id, path)))
    }

    /// Reads the configuration afresh, as each turn does.
    pub async fn refresh_config(&self) -> Result<(), Error> {
        self.read_config(PATIENCE).await.map(drop)
    }

    pub(super) fn grant(
        &self,
        config: &Config,
        choices: &Choices,
        worktree: Option<&WorktreePaths>,
    ) -> Result<Grant, Error> {
        let Some(wanted) = choices.profile_id().or(config.usual_id()) else {
            return Ok(Grant::default());
        };
        if !config.profiles.has(wanted) && Some(wanted) != config.usual_id() {
            return Err(Error::Refused(format!(
                "Codex's configuration has no permission profile \"{wanted}\". Choose another access, and retry."
            )));
        }
        let usual = config.usual_id().unwrap_or(wanted);
        let (lifts, asked) = (config.profiles.lifts(usual, wanted), config.lifts(wanted));
        let is_agreed = !asked.is_empty() && asked.iter().all(|it| choices.lifted.contains(it));
        if let Some(lift) = lifts.iter().find(|lift| !lift.can_be_kept && !is_agreed) {
            return Err(Error::Refused(format!(
                "The chosen access would open {}, which your profile \"{usual}\" denies. Choose the access again, and retry.",
                lift.path
            )));
        }
        let ids = if lifts.is_empty() || is_agreed { vec![wanted] } else { vec![usual, wanted] };
        let profiles =
            worktree.map_or(config.profiles.clone(), |it| config.profiles.in_worktree(it));
        let root = worktree.map_or(&self.0.folder, |worktree| &worktree.root);
        let mut denied: Vec<_> = ids.iter().flat_map(|id| profiles.denied(id, root)).collect();
        denied.sort();
        denied.dedup();
        let approvals = config.usual.as_ref().filter(|_| self.abilities().profiles);
        Ok(Grant {
            steps: ids.into_iter().map(|id| self.sandbox(config, id)).collect(),
            approvals: approvals.map(|usual| usual.approvals.clone()).unwrap_or_default(),
            denied,
            profiles: profiles.table,
        })
    }

    pub(super) fn sandbox(&self, config: &Config, id: &str) -> Sandbox {
        // The built-in profile ignores these, and a turn's policy replaces them.
        let settings = &config.values["sandbox_workspace_write"];
        let has_own_profile = config.usual.as_ref().is_some_and(|it| it.setup.profile.is_some());
        let has_profiles = self.abilities().profiles;
        match Access::of_profile(id) {
            Some(access @ Access::Workspace)
                if !has_profiles || (settings.is_object() && !has_own_profile) =>
            {
                let policy = json!({
                    "type": access.sandbox_names().1,
                    "writableRoots": settings["writable_roots"].list(),
                    "networkAccess": settings["network_access"] == true,
                    "excludeTmpdirEnvVar": settings["exclude_tmpdir_env_var"] == true,
                    "excludeSlashTmp": settings["exclude_slash_tmp"] == true,
                });
                Sandbox::Policy(access, policy)
            }
            Some(access) if !has_profiles => {
                Sandbox::Policy(access, json!({"type": access.sandbox_names().1}))
            }
            _ => Sandbox::Profile(id.to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::config::tests::config;

    #[test]
    fn leaving_a_chosen_profile_names_the_denials_that_go_with_it() {
        let cases: &[(&str, &str, &str, &[&str])] = &[
            (":workspace", "secrets", ":read-only", &["/x"]),
            (":workspace", "secrets", ":workspace", &["/x"]),
            (":workspace", "secrets", "both", &[]),
            (":workspace", "secrets", "secrets", &[]),
            (":workspace", "gone", ":read-only", &[]),
            ("mine", "both", ":read-only", &["/x"]),
            ("mine", "both", "mine", &["/x"]),
            ("mine", "both", ":danger-full-access", &["/y", "/x"]),
            ("mine", "mine", ":read-only", &[]),
        ];
        for (usual, chosen, id, lifts) in cases {
            assert_eq!(config(usual).lifts_from(Some(chosen), id), *lifts, "{chosen} to {id}");
        }
    }
}
