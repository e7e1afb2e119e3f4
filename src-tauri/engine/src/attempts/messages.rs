//! One message for several sessions. It is composed once, so that each gets the same words.

use lectern_model::{
    AttemptsOutcome, BlockId, BlockRef, Code, Composed, Content, Draft, DraftProblem, Outgoing,
    Result, SessionId,
};

use super::{attempt_of, group_of};
use crate::hub::{Engine, Hub};
use crate::{attachments, comments, composer, images, turns};

/// A message, and the session that has its images and attachments.
pub(super) struct Shared {
    from: SessionId,
    pub message: Outgoing,
}

impl Shared {
    /// Also gives the draft's problems, whose words stay as they were typed.
    pub async fn compose(
        engine: &Engine,
        from: SessionId,
        draft: Draft,
    ) -> Result<(Self, Vec<DraftProblem>)> {
        images::image_paths(engine, from, &draft.images).await?;
        let Composed { text, problems } =
            composer::preview_draft(engine, from, draft.text.clone()).await?;
        Ok((Self { from, message: composer::outgoing(draft, text)? }, problems))
    }

    /// A session's first message, as it was sent.
    pub async fn first_of(engine: &Engine, from: SessionId) -> Result<Self> {
        let first = composer::adjacent_message(engine, from, BlockId::MIN, true).await?;
        let none = || Code::BadRequest.because("This attempt has had no message. Send it one.");
        let at = BlockRef { session: from, parent: None, id: first.ok_or_else(none)? };
        let entry = engine.entry(at).await?;
        let Content::User { images, .. } = entry.block.content else { return Err(none()) };
        let text = entry.extras.details.into_iter().next().unwrap_or_else(|| entry.text.clone());
        Ok(Self { from, message: composer::outgoing(Draft { text: entry.text, images }, text)? })
    }

    /// Sends or queues it, with the comments that wait in that session.
    pub async fn send(&self, engine: &Engine, to: SessionId) -> Result<()> {
        let mut message = self.message.clone();
        if to != self.from {
            attachments::share(engine, self.from, to).await?;
            images::share(engine, self.from, to, &message.images).await?;
            let old = attachments::folder(engine, self.from).await?;
            let new = attachments::folder(engine, to).await?;
            message.text = message.text.replace(&*old.to_string_lossy(), &new.to_string_lossy());
        }
        let submit = move |hub: &mut Hub, message| turns::submit(hub, to, message);
        engine.with(move |hub| comments::send_with(hub, to, message, submit)).await
    }
}

pub async fn send_to_attempts(
    engine: &Engine,
    session: SessionId,
    draft: Draft,
    anyway: bool,
) -> Result<AttemptsOutcome> {
    let open = engine.with(move |hub| {
        let open = group_of(hub, session)?.into_iter().filter(|it| !it.closed);
        open.map(|it| Ok((it.id, attempt_of(hub, it.id)?.number))).collect::<Result<Vec<_>>>()
    });
    let open = open.await?;
    let (shared, problems) = Shared::compose(engine, session, draft).await?;
    if !problems.is_empty() && !anyway {
        return Ok(AttemptsOutcome { problems, ..AttemptsOutcome::default() });
    }
    let mut outcome = AttemptsOutcome::default();
    for (to, number) in open {
        match shared.send(engine, to).await {
            Ok(()) => outcome.sessions.push(to),
            Err(error) => {
                outcome.failures.push(format!("Attempt {number} did not get it. {error}"))
            }
        }
    }
    if outcome.sessions.is_empty() {
        let none = "Every attempt is closed. Reopen one first.".to_owned();
        return Err(Code::BadRequest.because(outcome.failures.pop().unwrap_or(none)));
    }
    Ok(outcome)
}
