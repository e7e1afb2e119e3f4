//! The user's answers to Codex's requests.

use lectern_codex::request::{Answer, Request};

use super::Outgoing;
use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::transcript::{BlockRef, BlockState, Content};

impl Lectern {
    pub async fn answer(&self, at: BlockRef, answer: Answer) -> Result<()> {
        self.with(move |hub| hub.answer(at, answer)).await
    }
}

impl Hub {
    fn answer(&mut self, at: BlockRef, answer: Answer) -> Result<()> {
        let block = self.recall(at)?.block;
        let (BlockState::Waiting, Content::Approval { request, .. }) = (block.state, block.content)
        else {
            return Err(Code::BadRequest
                .because("That request no longer waits for an answer. Send a message instead."));
        };
        let pending = self.conversation(at.session)?.transcript.request_of(at.id).cloned();
        let workspace = self.session(at.session)?.workspace;
        let mut reply = None;
        match (pending, &self.backend(workspace).process) {
            (Some(id), Some(codex)) => codex.answer(&id, &answer)?,
            _ => reply = as_message(&request, &answer),
        }
        self.converse(at.session, |conversation| conversation.transcript.answered(at.id, answer))?;
        reply.map_or(Ok(()), |text| self.steer(at.session, Outgoing::from(text)))
    }
}

/// A question with no request behind it is answered by a message, which joins the turn if that still runs.
fn as_message(request: &Request, answer: &Answer) -> Option<String> {
    let (Request::Questions { questions }, Answer::Submit { values }) = (request, answer) else {
        return None;
    };
    let answered = questions.iter().filter_map(|question| {
        Some(format!("> {}\n\n{}", question.text, values.get(&question.id)?.join(", ")))
    });
    Some(answered.collect::<Vec<_>>().join("\n\n")).filter(|text| !text.is_empty())
}
