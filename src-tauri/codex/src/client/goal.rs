//! A thread's goal. Codex starts a turn for an active one whenever the thread is loaded and idle.

use serde_json::json;

use super::{Codex, Thread, ThreadOptions};
use crate::choices::Choices;
use crate::decode::notification::goal;
use crate::error::Error;
use crate::event::{Goal, GoalStatus};

impl Codex {
    /// It works on a thread that is not loaded. Goals can be switched off, and then it has none.
    pub async fn goal(&self, thread: &str) -> Result<Option<Goal>, Error> {
        match self.call("thread/goal/get", json!({"threadId": thread})).await {
            Err(Error::Unsupported | Error::Refused(_)) => Ok(None),
            result => Ok(goal(&result?["goal"])),
        }
    }

    /// Gives the thread a goal, or changes the one that it has. It is paused unless `is_active`.
    pub async fn set_goal(
        &self,
        thread: &str,
        objective: &str,
        token_budget: Option<u32>,
        is_active: bool,
    ) -> Result<Goal, Error> {
        let status = if is_active { GoalStatus::Active } else { GoalStatus::Paused };
        let params = json!({
            "threadId": thread,
            "objective": objective,
            "tokenBudget": token_budget,
            "status": status,
            "origin": "user",
        });
        goal(&self.call("thread/goal/set", params).await?["goal"])
            .ok_or_else(|| Error::unreadable("a goal"))
    }

    /// Pauses the goal, on the user's word.
    pub async fn pause_goal(&self, thread: &str) -> Result<(), Error> {
        self.change_goal(thread, GoalStatus::Paused, "user").await
    }

    /// Resumes the goal of an idle thread, whose turns then go with `choices`.
    pub async fn resume_goal(&self, thread: &str, choices: &Choices) -> Result<(), Error> {
        self.configure(thread, choices).await?;
        self.change_goal(thread, GoalStatus::Active, "user").await
    }

    /// Loads a thread whose goal is active, and leaves the goal paused. Codex would otherwise start
    /// a turn at once, before the thread has the user's access and model.
    pub async fn resume_thread_paused(
        &self,
        id: &str,
        options: &ThreadOptions,
    ) -> Result<Thread, Error> {
        self.change_goal(id, GoalStatus::Paused, "automatic").await?;
        let resumed = self.resume_thread(id, options).await;
        if matches!(resumed, Err(Error::ThreadHeld)) {
            self.restore_goal(id).await?;
        }
        resumed
    }

    /// Takes back the pause of [`Self::resume_thread_paused`].
    pub async fn restore_goal(&self, thread: &str) -> Result<(), Error> {
        self.change_goal(thread, GoalStatus::Active, "automatic").await
    }

    pub async fn clear_goal(&self, thread: &str) -> Result<(), Error> {
        let params = json!({"threadId": thread, "origin": "user"});
        self.call("thread/goal/clear", params).await.map(drop)
    }

    /// Codex tells the model of a change whose `origin` is the user, as their latest wish.
    async fn change_goal(
        &self,
        thread: &str,
        status: GoalStatus,
        origin: &str,
    ) -> Result<(), Error> {
        let params = json!({"threadId": thread, "status": status, "origin": origin});
        self.call("thread/goal/set", params).await.map(drop)
    }
}
