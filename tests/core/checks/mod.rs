//! A session's check, and the limit on what runs at once.

mod limit;
mod repairs;
mod sandbox;
mod verdicts;

use lectern_model::{Activity, BlockRef, Check, CheckCommand, CheckState, Verdict};
use lectern_tests::*;

use crate::client::Client;

fn line(line: &str) -> Check {
    Check { command: CheckCommand::Line { line: line.into() }, repairs: 0, unsandboxed: false }
}

impl Client {
    /// Sends a message to the active session, and waits for its turn, its check and its repairs.
    async fn work(&self, session: SessionId, text: &str) -> Option<Verdict> {
        self.turn(session, text).await;
        self.until_session(session, |it| it.activity != Activity::Running).await.verdict
    }

    async fn until_verdict(&self, session: SessionId, test: impl Fn(&Verdict) -> bool) -> Verdict {
        let found = self.until_session(session, |it| it.verdict.as_ref().is_some_and(&test));
        found.await.verdict.unwrap()
    }

    /// Runs the check by hand, and gives how that ended and what it printed.
    async fn check(&self, session: SessionId) -> (CheckState, String) {
        let before = self.until_session(session, |it| it.activity != Activity::Running).await;
        let before = before.verdict.map(|verdict| verdict.block);
        self.run_check(session).await.unwrap();
        let is_new = |it: &Verdict| Some(it.block) > before && it.state != CheckState::Running;
        let verdict = self.until_verdict(session, is_new).await;
        self.until_session(session, |it| it.activity != Activity::Running).await;
        (verdict.state, self.output(session, &verdict).await)
    }

    async fn output(&self, session: SessionId, of: &Verdict) -> String {
        self.entry(BlockRef { session, parent: None, id: of.block }).await.unwrap().text
    }
}
