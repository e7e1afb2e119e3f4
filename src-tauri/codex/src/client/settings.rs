//! Gives a loaded thread the user's choices, before each turn.

use std::time::SystemTime;

use serde_json::{Value, json};

use super::permissions::Grant;
use super::{Codex, UNLIMITED, WorktreePaths};
use crate::choices::{Choices, Setup};
use crate::connection::lock;
use crate::error::Error;

/// What a turn needs to know of its thread.
#[derive(Clone)]
pub(super) struct Loaded {
    pub worktree: Option<WorktreePaths>,
    pub model: String,
    pub effort: Option<String>,
    /// What it was loaded with.
    pub choices: Choices,
    /// Its denials are all that it has had since it was loaded.
    pub grant: Grant,
    /// Whether it has taken every step of the grant.
    pub is_granted: bool,
    /// A thread with a past can have been left in plan mode.
    pub maybe_planning: bool,
    /// When it was loaded, and the files of instructions that it read then.
    pub at: SystemTime,
    pub instructions: Vec<String>,
}

impl Loaded {
    pub fn new(
        setup: &Setup,
        choices: &Choices,
        worktree: Option<&WorktreePaths>,
        grant: Grant,
    ) -> Self {
        Self {
            worktree: worktree.cloned(),
            model: setup.model.clone(),
            effort: setup.effort.clone(),
            choices: choices.clone(),
            grant,
            is_granted: false,
            maybe_planning: false,
            at: SystemTime::now(),
            instructions: Vec::new(),
        }
    }

    /// Takes on all of `choices` but the access, and gives them as parameters.
    fn choose(&mut self, choices: &Choices) -> Value {
        let mut params = json!({});
        if let Some(model) = &choices.model {
            self.model.clone_from(model);
            params["model"] = json!(model);
        }
        if choices.effort.is_some() {
            self.effort.clone_from(&choices.effort);
            params["effort"] = json!(choices.effort);
        }
        if choices.plan || self.maybe_planning {
            params["collaborationMode"] = json!({
                "mode": if choices.plan { "plan" } else { "default" },
                "settings": {"model": self.model, "reasoning_effort": self.effort},
            });
        }
        self.maybe_planning = choices.plan;
        params
    }
}

impl Codex {
    /// Reads Codex's configuration afresh, and says whether the thread has to be loaded again
    /// before a turn can go with `choices`. A `task` is a review or a compaction.
    pub async fn must_reload(
        &self,
        thread: &str,
        choices: &Choices,
        task: bool,
    ) -> Result<bool, Error> {
        let loaded = self.loaded(thread)?;
        let config = self.read_config(UNLIMITED).await?;
        if lock(&self.0.outdated).contains(thread) {
            return Ok(true);
        }
        if !self.abilities().profiles {
            // Such a version takes settings only with a message, or when it loads a thread.
            return Ok(task && loaded.choices != *choices);
        }
        let config = self.with_usual(config, false).await?;
        let grant = self.grant(&config, choices, loaded.worktree.as_ref())?;
        let lifts = loaded.grant.denied.iter().any(|path| !grant.denied.contains(path));
        // A worktree's profiles are part of what it is loaded with.
        Ok(lifts || (loaded.worktree.is_some() && loaded.grant.profiles != grant.profiles))
    }

    /// Changes the thread's settings to `choices`, and gives those that this Codex can only take
    /// with a message.
    pub(super) async fn configure(&self, thread: &str, choices: &Choices) -> Result<Value, Error> {
        let mut loaded = self.loaded(thread)?;
        let config = self.with_usual(self.config().await?, loaded.worktree.is_some()).await?;
        let mut grant = self.grant(&config, choices, loaded.worktree.as_ref())?;
        let mut params = loaded.choose(choices);
        if !self.abilities().profiles {
            grant.steps.iter().for_each(|step| step.add_to_change(&mut params));
            lock(&self.0.threads).insert(thread.to_owned(), loaded);
            return Ok(params);
        }
        (params["threadId"], params["summary"]) = (json!(thread), config.reasoning_summary());
        let mut updates = vec![params];
        if !loaded.is_granted || loaded.grant != grant {
            updates.extend(grant.steps.iter().map(|step| {
                let mut params = Value::Object(grant.approvals.clone());
                params["threadId"] = json!(thread);
                step.add_to_change(&mut params);
                params
            }));
            let kept = loaded.grant.denied.iter().filter(|path| !grant.denied.contains(path));
            grant.denied.extend(kept.cloned().collect::<Vec<_>>());
            // Until every step is taken, the thread can have either grant.
            if let Some(known) = lock(&self.0.threads).get_mut(thread) {
                known.is_granted = false;
                known.grant.denied.clone_from(&grant.denied);
            }
        }
        for params in updates {
            self.0.connection.call("thread/settings/update", params, UNLIMITED).await?;
        }
        lock(&self.0.threads)
            .insert(thread.to_owned(), Loaded { grant, is_granted: true, ..loaded });
        Ok(json!({}))
    }

    /// The folders that the thread's profile takes for its workspace, as a turn's parameters.
    pub(super) fn workspace_roots(&self, thread: &str, choices: &Choices) -> Result<Value, Error> {
        let Some(added) = &choices.folders else { return Ok(json!({})) };
        let root = self.loaded(thread)?.worktree.map_or(self.0.folder.clone(), |it| it.root);
        let root = root.to_string_lossy().into_owned();
        Ok(json!({"runtimeWorkspaceRoots": Vec::from_iter([&root].into_iter().chain(added))}))
    }

    fn loaded(&self, thread: &str) -> Result<Loaded, Error> {
        lock(&self.0.threads).get(thread).cloned().ok_or(Error::ThreadGone)
    }
}
