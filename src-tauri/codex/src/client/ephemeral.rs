//! Threads for one question. They only read, ask for nothing, and are never written to disk.

use serde_json::{Value, json};

use super::config::without_servers;
use super::{Codex, Message, ThreadOptions, require};
use crate::choices::Access;
use crate::error::Error;
use crate::json::{Lenient, merge};

impl Codex {
    /// Starts a thread with the model, the folder and the denials of `options`, and gives its id.
    /// [`Self::unsubscribe`] ends it.
    pub async fn start_ephemeral_thread(&self, options: &ThreadOptions) -> Result<String, Error> {
        self.load_ephemeral("thread/start", json!({}), options).await
    }

    /// The same, with the history of `origin`, which may be running a turn and is left alone.
    pub async fn fork_ephemeral_thread(
        &self,
        origin: &str,
        options: &ThreadOptions,
    ) -> Result<String, Error> {
        require(self.abilities().fork)?;
        let fork = json!({"threadId": origin, "excludeTurns": true});
        self.load_ephemeral("thread/fork", fork, options).await
    }

    /// Starts a turn in such a thread, and leaves its settings as they are.
    pub async fn start_ephemeral_turn(&self, thread: &str, text: String) -> Result<(), Error> {
        let params = self.message_params(thread, &Message { text, ..Message::default() })?;
        self.begin("turn/start", thread, params).await
    }

    async fn load_ephemeral(
        &self,
        method: &str,
        more: Value,
        options: &ThreadOptions,
    ) -> Result<String, Error> {
        // Earlier versions would keep the thread.
        require(self.abilities().unsubscribe)?;
        let (mut params, grant) = self.load_params(options).await?;
        let config = self.config().await?;
        let read_only = self.sandbox(&config, Access::ReadOnly.profile_id());
        for step in &grant.steps {
            let lifts = config.profiles.lifts(step.id(), read_only.id());
            if let Some(lift) = lifts.iter().find(|lift| !lift.can_be_kept) {
                return Err(Error::Refused(format!(
                    "A read-only thread would open {}, which your profile \"{}\" denies. Ask in the session instead.",
                    lift.path,
                    step.id()
                )));
            }
        }
        merge(&mut params, more);
        read_only.add_to_load(&mut params);
        (params["ephemeral"], params["approvalPolicy"]) = (json!(true), json!("never"));
        params["model"] = json!(options.choices.model);
        if let Some(effort) = &options.choices.effort {
            params["config"]["model_reasoning_effort"] = json!(effort);
        }
        // A worktree has a `.codex/config.toml` of its own.
        let off = if options.worktree.is_some() {
            let there = self.call("config/read", json!({"cwd": params["cwd"]})).await?;
            without_servers(&there["config"])
        } else {
            without_servers(&config.values)
        };
        // No sandbox holds an MCP server, and nobody wants to be notified of this turn.
        params["config"]["notify"] = json!([]);
        merge(&mut params["config"], off);
        let loaded = self.call(method, params).await?;
        let id = loaded["thread"]["id"].string().ok_or_else(|| Error::unreadable("a thread"))?;
        // A thread keeps the denials of each profile that it has had.
        if self.abilities().profiles && !grant.denied.is_empty() {
            for step in grant.steps.iter().chain([&read_only]) {
                let mut params = json!({"threadId": id});
                step.add_to_change(&mut params);
                self.call("thread/settings/update", params).await?;
            }
        }
        Ok(id)
    }
}
