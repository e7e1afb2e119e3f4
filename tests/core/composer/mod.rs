//! Drafts on their way to the model.

mod choices;
mod queue;
mod writing;

use lectern_model::{Draft, DraftProblem, SessionId};

use crate::client::{Client, Seen};
use lectern_model::Commands;

fn draft(text: &str) -> Draft {
    Draft { text: text.into(), images: Vec::new() }
}

impl Client {
    /// What Enter does.
    pub async fn enter(&self, session: SessionId, text: &str) -> Vec<DraftProblem> {
        self.send_draft(session, draft(text), false, false).await.unwrap()
    }

    /// Why a draft is not sent. A host that is slow to say so does it in its list of what is unsent.
    async fn refusal(&self, session: SessionId, draft: Draft, anyway: bool) -> String {
        match self.send_draft(session, draft, false, anyway).await.map(|it| it.into_iter().next()) {
            Err(error) => error.message,
            Ok(Some(problem)) => problem.message,
            Ok(None) => {
                let refused = |seen: &Seen| {
                    let unsent = seen.host()["unsent"][0].take();
                    Some((
                        unsent["key"].as_str()?.to_owned(),
                        unsent["failure"].as_str()?.to_owned(),
                    ))
                };
                let (key, failure) = self.until("a refusal", refused).await;
                self.take_back(session.host(), key).await.unwrap();
                self.until("no refusal", |seen| refused(seen).is_none().then_some(())).await;
                failure
            }
        }
    }

    /// What Ctrl+Enter does.
    pub async fn steer(&self, session: SessionId, text: &str) {
        assert_eq!(self.send_draft(session, draft(text), true, false).await.unwrap(), []);
    }
}
