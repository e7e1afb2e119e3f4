//! Starting, resuming and forking threads, and what they are set up with.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::{Codex, require};
use crate::Error;
use crate::connection::lock;
use crate::json::Lenient;

/// A thread that this process has loaded.
#[derive(Debug, Clone, PartialEq)]
pub struct Thread {
    pub id: String,
    pub setup: Setup,
}

/// What Codex really uses for a thread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub model: String,
    pub effort: Option<String>,
    pub access: Access,
}

/// Where commands may write without asking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Access {
    ReadOnly,
    Workspace,
    Full,
}

/// What the user picked. `None` leaves the thread as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub model: Option<String>,
    pub effort: Option<String>,
    pub access: Option<Access>,
    pub plan: bool,
}

impl Access {
    fn of(policy: &Value) -> Self {
        match policy["type"].as_str() {
            Some("readOnly") => Self::ReadOnly,
            Some("workspaceWrite") => Self::Workspace,
            // A sandbox that we do not know is not shown as a safe one.
            _ => Self::Full,
        }
    }

    /// Its names on a thread and on a turn.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ReadOnly => ("read-only", "readOnly"),
            Self::Workspace => ("workspace-write", "workspaceWrite"),
            Self::Full => ("danger-full-access", "dangerFullAccess"),
        }
    }
}

/// What a turn needs to know of its thread.
#[derive(Clone)]
pub(super) struct Loaded {
    cwd: Option<String>,
    model: String,
    effort: Option<String>,
    /// The sandbox as Codex set it up, with the user's own writable roots and network setting.
    policy: Value,
    /// A thread with a past can have been left in plan mode.
    maybe_planning: bool,
}

impl Loaded {
    /// Takes on `choices`, and adds them to the parameters of a turn.
    pub(super) fn choose(&mut self, choices: &Choices, params: &mut Value) {
        if let Some(model) = &choices.model {
            self.model.clone_from(model);
            params["model"] = json!(model);
        }
        if choices.effort.is_some() {
            self.effort.clone_from(&choices.effort);
            params["effort"] = json!(choices.effort);
        }
        if let Some(access) = choices.access {
            params["sandboxPolicy"] = match access == Access::of(&self.policy) {
                true => self.policy.clone(),
                false => json!({"type": access.names().1}),
            };
        }
        if choices.plan || self.maybe_planning {
            params["collaborationMode"] = json!({
                "mode": if choices.plan { "plan" } else { "default" },
                "settings": {"model": self.model, "reasoning_effort": self.effort},
            });
        }
        self.maybe_planning = choices.plan;
    }
}

impl Codex {
    /// Starts a thread in the server's own folder, as the user's configuration has it. Naming the
    /// folder would make Codex mark it as trusted, unasked.
    pub async fn start_thread(&self) -> Result<Thread, Error> {
        self.load("thread/start", json!({})).await
    }

    /// Starts a thread in another folder. It is read-only, the one way that marks nothing as
    /// trusted, until a turn's `Choices` give it more access.
    pub async fn start_thread_in(&self, cwd: &Path) -> Result<Thread, Error> {
        let sandbox = Access::ReadOnly.names().0;
        self.load("thread/start", json!({"cwd": cwd.to_string_lossy(), "sandbox": sandbox})).await
    }

    /// The access of a thread from [`Self::start_thread`]. It depends on the configuration, on
    /// trust and on the version, so only a thread can tell, and one with no turn leaves no trace.
    pub async fn usual_access(&self) -> Result<Access, Error> {
        let probe = self.start_thread().await?;
        if self.abilities().unsubscribe {
            self.unsubscribe(&probe.id).await?;
        }
        Ok(probe.setup.access)
    }

    /// Loads a thread of an earlier process, which a turn needs first.
    pub async fn resume_thread(&self, id: &str, choices: &Choices) -> Result<Thread, Error> {
        self.load("thread/resume", resume_params(id, choices)).await
    }

    /// Resumes a thread that works in another folder, which old versions forget.
    pub async fn resume_thread_in(
        &self,
        id: &str,
        cwd: &Path,
        choices: &Choices,
    ) -> Result<Thread, Error> {
        let mut params = resume_params(id, choices);
        params["cwd"] = json!(cwd.to_string_lossy());
        self.load("thread/resume", params).await
    }

    /// Copies a thread up to and including `last_turn`, or all of it. The copy is loaded.
    pub async fn fork_thread(&self, id: &str, last_turn: Option<&str>) -> Result<Thread, Error> {
        require(self.abilities().fork)?;
        let params = json!({"threadId": id, "lastTurnId": last_turn, "excludeTurns": true});
        self.load("thread/fork", params).await
    }

    /// Lets go of a thread, which Codex unloads a minute later. Resume it to use it again.
    pub async fn unsubscribe(&self, thread: &str) -> Result<(), Error> {
        self.call("thread/unsubscribe", json!({"threadId": thread})).await?;
        lock(&self.0.threads).remove(thread);
        Ok(())
    }

    /// Sets the name that Codex's other clients show.
    pub async fn name_thread(&self, thread: &str, name: &str) -> Result<(), Error> {
        self.call("thread/name/set", json!({"threadId": thread, "name": name})).await.map(drop)
    }

    /// The thread that started this one, if it is a sub-agent's.
    pub async fn parent_thread(&self, thread: &str) -> Result<Option<String>, Error> {
        match self.call("thread/read", json!({"threadId": thread})).await {
            Err(Error::Unsupported) => Ok(None),
            result => Ok(result?["thread"]["parentThreadId"].string()),
        }
    }

    /// A turn's sandbox replaces the configured one whole, so a thread that moves to workspace
    /// access has to be given the user's settings for it.
    pub(super) async fn prepare(
        &self,
        loaded: &mut Loaded,
        choices: &Choices,
    ) -> Result<(), Error> {
        let wanted = Access::Workspace;
        if choices.access != Some(wanted) || Access::of(&loaded.policy) == wanted {
            return Ok(());
        }
        let result = self.call("config/read", json!({"cwd": loaded.cwd})).await?;
        let settings = &result["config"]["sandbox_workspace_write"];
        loaded.policy = json!({
            "type": wanted.names().1,
            "writableRoots": settings["writable_roots"].list(),
            "networkAccess": settings["network_access"] == true,
            "excludeTmpdirEnvVar": settings["exclude_tmpdir_env_var"] == true,
            "excludeSlashTmp": settings["exclude_slash_tmp"] == true,
        });
        Ok(())
    }

    async fn load(&self, method: &str, params: Value) -> Result<Thread, Error> {
        let result = self.call(method, params).await?;
        let id = result["thread"]["id"].string().ok_or_else(|| Error::unreadable("a thread"))?;
        let setup = Setup {
            model: result["model"].string().unwrap_or_default(),
            effort: result["reasoningEffort"].string(),
            access: Access::of(&result["sandbox"]),
        };
        let loaded = Loaded {
            cwd: result["cwd"].string(),
            model: setup.model.clone(),
            effort: setup.effort.clone(),
            policy: result["sandbox"].clone(),
            maybe_planning: method != "thread/start" && self.abilities().plan_mode,
        };
        lock(&self.0.threads).insert(id.clone(), loaded);
        Ok(Thread { id, setup })
    }
}

fn resume_params(id: &str, choices: &Choices) -> Value {
    json!({
        "threadId": id,
        "excludeTurns": true,
        "model": choices.model,
        "sandbox": choices.access.map(|access| access.names().0),
        "config": choices.effort.as_ref().map(|effort| json!({"model_reasoning_effort": effort})),
    })
}
