//! A thread's goal. Codex starts a turn for an active one whenever the thread is loaded and idle.

use serde_json::json;

use super::{Choices, Codex, Thread, ThreadOptions};
use crate::decode::notification::goal;
use crate::{Error, Goal, GoalStatus};

impl Codex {
    /// It works on a thread that is not loaded. Goals can be switched off, and then it has none.
    pub async fn goal(&self, thread: &str) -> Result<Option<Goal>, Error> {
        match self.call("thread/goal/get", json!({"threadId": thread})).await {
            Err(Error::Unsupported | Error::Refused(_)) => Ok(None),
            result => Ok(goal(&result?["goal"])),
        }
    }

    /// Pauses or resumes the goal, on the user's word.
    pub async fn set_goal_status(&self, thread: &str, status: GoalStatus) -> Result<(), Error> {
        self.change_goal(thread, status, "user").await
    }

    /// Resumes the goal of an idle thread, whose turns then go with `choices`.
    pub async fn resume_goal(&self, thread: &str, choices: &Choices) -> Result<(), Error> {
        self.configure(thread, choices).await?;
        self.set_goal_status(thread, GoalStatus::Active).await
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
            self.change_goal(id, GoalStatus::Active, "automatic").await?;
        }
        resumed
    }

    pub async fn clear_goal(&self, thread: &str) -> Result<(), Error> {
        let params = json!({"threadId": thread, "origin": "user"});
        self.call("thread/goal/clear", params).await.map(drop)
    }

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
