//! Drafts on their way to the model.

mod choices;
mod queue;
mod writing;

use lectern_model::{Draft, DraftProblem, SessionId};

use crate::client::Client;
use lectern_model::Commands;

fn draft(text: &str) -> Draft {
    Draft { text: text.into(), images: Vec::new() }
}

impl Client {
    /// What Enter does.
    pub async fn enter(&self, session: SessionId, text: &str) -> Vec<DraftProblem> {
        self.send_draft(session, draft(text), false, false).await.unwrap()
    }

    /// What Ctrl+Enter does.
    pub async fn steer(&self, session: SessionId, text: &str) {
        assert_eq!(self.send_draft(session, draft(text), true, false).await.unwrap(), []);
    }
}
