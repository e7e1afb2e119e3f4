//! Starting, resuming and forking threads.

use serde_json::{Value, json};

use super::permissions::{Grant, Sandbox};
use super::settings::Loaded;
use super::{Codex, PATIENCE, WorktreePaths, require};
use crate::choices::{Access, Choices, Setup};
use crate::connection::lock;
use crate::error::Error;
use crate::json::{Lenient, merge};

/// A thread that this process has loaded.
#[derive(Debug, Clone, PartialEq)]
pub struct Thread {
    pub id: String,
    pub setup: Setup,
}

/// What a thread is loaded with.
#[derive(Debug, Clone, Default)]
pub struct ThreadOptions {
    pub choices: Choices,
    /// Without one, it works in the server's folder.
    pub worktree: Option<WorktreePaths>,
    /// Added to the environment of the commands that it runs in a worktree.
    pub variables: Vec<(String, String)>,
}

impl Codex {
    /// Starts a thread, and marks no folder as trusted. Codex would do that, unasked, for a
    /// writable thread whose folder is named. So the server's own folder goes unnamed, and a
    /// worktree's thread is read-only until its first turn.
    pub async fn start_thread(&self, options: &ThreadOptions) -> Result<Thread, Error> {
        if options.worktree.is_none() && options.choices.lifted.is_empty() {
            let config = self.read_config(PATIENCE).await?;
            let started = self.call("thread/start", json!({})).await?;
            let options = ThreadOptions::default();
            let grant = self.grant(&self.note_usual(&config, &started), &options.choices, None)?;
            return self.keep(&started, &options, grant, |loaded| loaded.is_granted = true);
        }
        let (mut params, grant) = self.load_params(options).await?;
        let first = match options.worktree {
            Some(_) if self.abilities().profiles => {
                Some(Sandbox::Profile(Access::ReadOnly.profile_id().into()))
            }
            Some(_) => Some(Sandbox::Policy(Access::ReadOnly, Value::Null)),
            None => {
                params["cwd"].take();
                grant.steps.first().cloned()
            }
        };
        first.iter().for_each(|sandbox| sandbox.add_to_load(&mut params));
        let wanted = grant.steps.last().map(|sandbox| sandbox.id().to_owned());
        let started = self.call("thread/start", params).await?;
        let mut thread = self.keep(&started, options, grant, |_| {})?;
        if let Some(id) = wanted {
            let built_in = Access::of_profile(&id);
            thread.setup.access = built_in.unwrap_or(thread.setup.access);
            thread.setup.profile = built_in.is_none().then_some(id);
        }
        Ok(thread)
    }

    /// Loads a thread of an earlier process, or one that was let go of, which a turn needs first.
    pub async fn resume_thread(&self, id: &str, options: &ThreadOptions) -> Result<Thread, Error> {
        lock(&self.0.outdated).remove(id);
        // With a `config`, Codex loads afresh a thread that it still has in memory.
        let thread = self.load_stored("thread/resume", id, json!({"config": {}}), options).await?;
        // It can start a turn of its own before the next message.
        if self.abilities().profiles {
            self.configure(&thread.id, &options.choices).await?;
        }
        Ok(thread)
    }

    /// Copies a thread up to and including `last_turn`, or all of it. The copy is loaded.
    pub async fn fork_thread(
        &self,
        id: &str,
        last_turn: Option<&str>,
        options: &ThreadOptions,
    ) -> Result<Thread, Error> {
        require(self.abilities().fork)?;
        // Left to itself, a fork has the configured model, not its origin's.
        let origin = &self.call("thread/read", json!({"threadId": id})).await?["thread"];
        let Choices { model, effort, .. } = &options.choices;
        let mut params = json!({"lastTurnId": last_turn});
        params["model"] = json!(model.clone().or(origin["model"].string()));
        if let Some(effort) = effort.clone().or(origin["reasoningEffort"].string()) {
            params["config"]["model_reasoning_effort"] = json!(effort);
        }
        self.load_stored("thread/fork", id, params, options).await
    }

    /// Lets go of a thread, which Codex unloads a minute later. Resume it to use it again.
    pub async fn unsubscribe(&self, thread: &str) -> Result<(), Error> {
        self.call("thread/unsubscribe", json!({"threadId": thread})).await?;
        lock(&self.0.threads).remove(thread);
        Ok(())
    }

    /// Hides a thread from Codex's lists, and unloads it.
    pub async fn archive_thread(&self, thread: &str) -> Result<(), Error> {
        require(self.abilities().archive)?;
        self.call("thread/archive", json!({"threadId": thread})).await.map(drop)
    }

    pub async fn unarchive_thread(&self, thread: &str) -> Result<(), Error> {
        self.call("thread/unarchive", json!({"threadId": thread})).await.map(drop)
    }

    /// Codex refuses while a fork refers to the thread.
    pub async fn delete_thread(&self, thread: &str) -> Result<(), Error> {
        self.call("thread/delete", json!({"threadId": thread})).await.map(drop)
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

    /// Names the access, since the one that the thread last had can be wider than the user's.
    async fn load_stored(
        &self,
        method: &str,
        id: &str,
        more: Value,
        options: &ThreadOptions,
    ) -> Result<Thread, Error> {
        let (mut params, grant) = self.load_params(options).await?;
        (params["threadId"], params["excludeTurns"]) = (json!(id), json!(true));
        merge(&mut params, more);
        grant.steps.iter().take(1).for_each(|sandbox| sandbox.add_to_load(&mut params));
        let maybe_planning = self.abilities().plan_mode;
        let result = self.call(method, params).await?;
        self.keep(&result, options, grant, |loaded| loaded.maybe_planning = maybe_planning)
    }

    /// All but the sandbox.
    pub(super) async fn load_params(
        &self,
        options: &ThreadOptions,
    ) -> Result<(Value, Grant), Error> {
        let ThreadOptions { choices, worktree, variables } = options;
        let config = self.with_usual(self.read_config(PATIENCE).await?, worktree.is_some()).await?;
        let grant = self.grant(&config, choices, worktree.as_ref())?;
        let mut params = Value::Object(grant.approvals.clone());
        let cwd = worktree.as_ref().map_or(&self.0.folder, |worktree| &worktree.root);
        params["cwd"] = json!(cwd.to_string_lossy());
        if worktree.is_some() && grant.profiles.is_object() {
            params["config"]["permissions"] = grant.profiles.clone();
        }
        for (name, value) in variables {
            params["config"][format!("shell_environment_policy.set.{name}")] = json!(value);
        }
        // A newer version is told later, since naming either one here drops the thread's other.
        if !self.abilities().profiles {
            params["model"] = json!(choices.model);
            let review_model = config.values["review_model"].string().or(choices.model.clone());
            for (key, value) in
                [("model_reasoning_effort", choices.effort.clone()), ("review_model", review_model)]
            {
                value.into_iter().for_each(|value| params["config"][key] = json!(value));
            }
        }
        Ok((params, grant))
    }

    fn keep(
        &self,
        result: &Value,
        ThreadOptions { choices, worktree, .. }: &ThreadOptions,
        grant: Grant,
        adjust: impl FnOnce(&mut Loaded),
    ) -> Result<Thread, Error> {
        let id = result["thread"]["id"].string().ok_or_else(|| Error::unreadable("a thread"))?;
        let setup = Setup::decode(result);
        let mut loaded = Loaded::new(&setup, choices, worktree.as_ref(), grant);
        loaded.instructions = result["instructionSources"].strings();
        adjust(&mut loaded);
        lock(&self.0.threads).insert(id.clone(), loaded);
        Ok(Thread { id, setup })
    }
}
