//! The user's configuration of Codex, as it applies in the server's folder.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::profiles::Profiles;
use super::{Codex, PATIENCE};
use crate::choices::{Access, Setup};
use crate::connection::lock;
use crate::error::Error;
use crate::json::merge;

#[derive(Debug, Clone)]
pub(super) struct Config {
    pub values: Value,
    pub profiles: Profiles,
    /// Absent until a thread has shown it.
    pub usual: Option<Usual>,
}

/// What a thread gets where nothing is chosen. That depends on the configuration, on trust, on
/// managed policy and on the version, so only a thread can tell.
#[derive(Debug, Clone)]
pub(super) struct Usual {
    pub setup: Setup,
    /// When Codex asks, and whom, as parameters.
    pub approvals: Map<String, Value>,
}

impl Usual {
    pub fn decode(started: &Value) -> Self {
        let given = |key: &str| Some((key.to_owned(), started.get(key)?.clone()));
        let approvals = ["approvalPolicy", "approvalsReviewer"].into_iter().filter_map(given);
        Self { setup: Setup::decode(started), approvals: approvals.collect() }
    }
}

impl Config {
    /// The default models send no summary of their reasoning unless one is asked for. Codex leaves
    /// the request out for a model that cannot.
    pub fn reasoning_summary(&self) -> Value {
        match &self.values["model_reasoning_summary"] {
            Value::Null if self.values["hide_agent_reasoning"] != true => json!("auto"),
            configured => configured.clone(),
        }
    }

    /// What a thread that had `own` needs instead of the usual profile, whose denials hold as well.
    fn narrower<'a>(&self, own: &'a Setup) -> Result<Option<&'a str>, Error> {
        let Some(Usual { setup: usual, .. }) = &self.usual else { return Ok(None) };
        let (own_id, usual_id) = (own.profile_id(), usual.profile_id());
        let opened = self.profiles.lifts(own_id, usual_id);
        if own.access > usual.access && !opened.is_empty() {
            let paths = Vec::from_iter(opened.into_iter().map(|lift| lift.path)).join(", ");
            return Err(Error::Refused(format!(
                "This thread ran with your profile \"{own_id}\", which writes more than your configuration allows here, but denies what that opens: {paths}. Choose an access, and retry."
            )));
        }
        let is_stricter = own.profile.is_some()
            && own_id != usual_id
            && own.access <= usual.access
            && (!opened.is_empty() || self.profiles.lifts(usual_id, own_id).is_empty());
        let writes_less = (own.access < usual.access).then(|| own.access.profile_id());
        Ok(is_stricter.then_some(own_id).or(writes_less))
    }

    /// Settings for a thread that is made only to be looked at, and so need start nothing.
    pub fn for_probe(&self) -> Value {
        let mut settings = without_servers(&self.values);
        settings["project_doc_max_bytes"] = json!(0);
        settings
    }
}

/// Settings that turn off the MCP servers in `values`, and those that plugins and apps bring.
pub(super) fn without_servers(values: &Value) -> Value {
    let servers = values["mcp_servers"].as_object().into_iter().flatten();
    let off: Value = servers.map(|(name, _)| (name.clone(), json!({"enabled": false}))).collect();
    json!({"mcp_servers": off, "features.plugins": false, "features.apps": false})
}

impl Codex {
    /// The model that the configuration gives to reviews, whichever their thread has.
    pub fn review_model(&self) -> Option<String> {
        let config = lock(&self.0.config).clone().filter(|_| self.abilities().profiles)?;
        config.values["review_model"].as_str().map(str::to_owned)
    }

    /// Reads it afresh. While it has a mistake, the last good one serves, as it does for Codex.
    pub(super) async fn read_config(&self, patience: Duration) -> Result<Arc<Config>, Error> {
        let params = json!({"cwd": self.0.folder.to_string_lossy()});
        let values = match self.0.connection.call("config/read", params, patience).await {
            Ok(mut result) => result.get_mut("config").map(Value::take).unwrap_or_default(),
            Err(Error::Unsupported) => Value::Null,
            Err(error @ (Error::BadConfig(_) | Error::Refused(_))) => {
                return lock(&self.0.config).clone().ok_or(error);
            }
            Err(error) => return Err(error),
        };
        let mut known = lock(&self.0.config);
        if let Some(config) = known.as_ref().filter(|config| config.values == values) {
            return Ok(config.clone());
        }
        let (folder, home) = (self.0.folder.clone(), self.0.home.clone());
        let profiles = Profiles { table: values["permissions"].clone(), folder, home };
        Ok(known.insert(Arc::new(Config { values, profiles, usual: None })).clone())
    }

    /// The configuration as it was last read.
    pub(super) async fn config(&self) -> Result<Arc<Config>, Error> {
        let known = lock(&self.0.config).clone();
        match known {
            Some(config) => Ok(config),
            None => self.read_config(PATIENCE).await,
        }
    }

    /// Finds out the usual access, where it is not known, from a thread that leaves no trace. An
    /// old version has no such threads, and needs to be told the access only `elsewhere`.
    pub(super) async fn with_usual(
        &self,
        config: Arc<Config>,
        elsewhere: bool,
    ) -> Result<Arc<Config>, Error> {
        if config.usual.is_some() || !(self.abilities().profiles || elsewhere) {
            return Ok(config);
        }
        let started = self.probe("thread/start", json!({}), &config).await?;
        Ok(self.note_usual(&config, &started))
    }

    /// Takes the usual access from a thread that was started with nothing chosen.
    pub(super) fn note_usual(&self, config: &Config, started: &Value) -> Arc<Config> {
        let config = Arc::new(Config { usual: Some(Usual::decode(started)), ..config.clone() });
        if let Some(known) = lock(&self.0.config).as_mut().filter(|it| it.values == config.values) {
            *known = config.clone();
        }
        config
    }

    /// The profile that a thread from another program last had, if the usual one would let it read
    /// or write more. Where either would widen its access, the error asks the user to choose.
    pub async fn narrower_profile(&self, thread: &str) -> Result<Option<String>, Error> {
        if !self.abilities().profiles {
            return Ok(None);
        }
        let config = self.with_usual(self.read_config(PATIENCE).await?, false).await?;
        let params = json!({"threadId": thread, "excludeTurns": true});
        let own = match self.probe("thread/fork", params, &config).await {
            Ok(forked) => Setup::decode(&forked),
            // Its profile is gone, and nothing says what that allowed.
            Err(Error::BadConfig(_)) => return Ok(Some(Access::ReadOnly.profile_id().to_owned())),
            Err(error) => return Err(error),
        };
        Ok(config.narrower(&own)?.map(str::to_owned))
    }

    /// Loads a thread that leaves no trace, for what Codex says of it.
    pub(super) async fn probe(
        &self,
        method: &str,
        own: Value,
        config: &Config,
    ) -> Result<Value, Error> {
        let mut params = json!({"ephemeral": true, "config": config.for_probe()});
        merge(&mut params, own);
        let result = self.call(method, params).await?;
        if let Some(thread) =
            result["thread"]["id"].as_str().filter(|_| self.abilities().unsubscribe)
        {
            self.unsubscribe(thread).await?;
        }
        Ok(result)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    fn setup(id: &str) -> Setup {
        let sandbox = json!({"type": "workspaceWrite"});
        Setup::decode(&json!({"activePermissionProfile": {"id": id}, "sandbox": sandbox}))
    }

    pub fn config(usual: &str) -> Config {
        let table = json!({
            "mine": {"extends": ":workspace", "filesystem": {"/y": "deny"}},
            "secrets": {"extends": ":workspace", "filesystem": {"/x": "deny"}},
            "both": {"extends": "mine", "filesystem": {"/x": "deny", "/y/z": "deny"}},
            "open": {"extends": ":workspace"},
        });
        let usual = Some(Usual { setup: setup(usual), approvals: Map::new() });
        Config { values: Value::Null, profiles: Profiles { table, ..Profiles::default() }, usual }
    }

    #[test]
    fn an_imported_thread_keeps_a_profile_that_denies_what_the_usual_one_opens() {
        for (usual, own, kept) in [
            ("mine", "secrets", Some("secrets")),
            ("mine", "both", Some("both")),
            (":workspace", "secrets", Some("secrets")),
            ("mine", ":read-only", Some(":read-only")),
            ("mine", "mine", None),
            ("both", "mine", None),
            ("mine", "open", None),
            ("mine", ":danger-full-access", None),
            (":read-only", "open", None),
        ] {
            assert_eq!(config(usual).narrower(&setup(own)).unwrap(), kept, "{own} under {usual}");
        }
        let asked = config(":read-only").narrower(&setup("secrets")).unwrap_err().to_string();
        assert!(asked.contains("opens: /x. Choose an access"), "{asked}");
    }
}
