//! Threads that Lectern shares with other programs, forks and worktrees.

mod branching;
mod keeping;
mod landing;
mod roots;
mod threads;
pub mod worktrees;

use lectern_model::{Hindrance, SessionId};
use lectern_tests::eventually;

use crate::client::Client;
use lectern_model::Commands;

impl Client {
    pub async fn switch_to(&self, session: SessionId) {
        self.show_session(session).await.unwrap();
        self.until_shown(session).await;
    }

    /// Waits for the active session's messages and answers to be exactly these.
    pub async fn until_said(&self, wanted: &[&str]) {
        eventually("the conversation", async || {
            let lines = self.lines().await;
            let text = |line: &'_ String| {
                let text = line.strip_prefix("user Done: ");
                text.or(line.strip_prefix("assistant Done: ")).map(str::to_owned)
            };
            let said: Vec<_> = lines.iter().filter_map(text).collect();
            if said == wanted { Ok(()) } else { Err(format!("{lines:#?}")) }
        })
        .await;
    }

    async fn until_hindered(&self, session: SessionId, by: Option<Hindrance>) {
        self.until_session(session, |session| session.hindrance == by).await;
    }

    pub async fn listed_titles(&self) -> Vec<String> {
        let page = self.list_threads(self.workspace(), None).await.unwrap();
        page.threads.into_iter().filter_map(|thread| thread.title).collect()
    }

    /// Opens the latest thread that Codex lists.
    pub async fn open_listed(&self) -> (SessionId, String) {
        let thread = eventually("a listed thread", async || {
            self.list_threads(self.workspace(), None).await.unwrap().threads.into_iter().next()
        });
        let thread = thread.await.id;
        let session = self.session_for_thread(self.workspace(), thread.clone()).await.unwrap();
        self.switch_to(session).await;
        (session, thread)
    }
}
