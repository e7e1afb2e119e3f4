//! What the agent proposes and leaves to the user: a plan to implement, and findings to fix.

use lectern_model::{
    BlockRef, Choice, Code, Content, Entry, ListedFinding, Outgoing, Result, SessionId,
};

use crate::hub::{Engine, Hub};
use crate::{comments, composer, turns};

pub async fn findings(engine: &Engine, session: SessionId) -> Result<Vec<ListedFinding>> {
    let blocks =
        engine.with(move |hub| Ok(hub.conversation(session)?.transcript.findings().to_vec()));
    let mut findings = Vec::new();
    for id in blocks.await? {
        let Entry { block, text, .. } =
            engine.entry(BlockRef { session, parent: None, id }).await?;
        if let Content::Finding { finding } = block.content {
            findings.push(ListedFinding { block: id, finding, body: text });
        }
    }
    Ok(findings)
}

pub async fn fix_finding(engine: &Engine, at: BlockRef) -> Result<()> {
    let entry = engine.entry(at).await?;
    let Content::Finding { finding } = &entry.block.content else {
        return Err(Code::BadRequest.because("That block is not a finding."));
    };
    let shown = format!("Fix: {} ({})", finding.title, finding.place());
    let text = format!("Fix this finding of the review.\n\n{}", entry.portable_text());
    send(engine, at.session, shown, text).await
}

/// The message has the whole plan, as `session` may never have seen it, or may have seen others.
pub async fn implement_plan(engine: &Engine, at: BlockRef, session: SessionId) -> Result<()> {
    let entry = engine.entry(at).await?;
    if entry.block.content != (Content::Plan { plan: None }) {
        return Err(Code::BadRequest.because("That block is not a proposed plan."));
    }
    let plan = entry.portable_text();
    let name = lectern_text::markdown::plain(&plan);
    let shown = match lectern_model::title_of(&name) {
        Some(name) => format!("Implement the plan: {name}"),
        None => "Implement the plan.".into(),
    };
    send(engine, session, shown, format!("Implement this plan.\n\n{plan}")).await
}

/// In plan mode, the agent would change nothing.
async fn send(engine: &Engine, session: SessionId, shown: String, text: String) -> Result<()> {
    let message = Outgoing::summed_up(shown, text);
    message.check()?;
    if engine.with(move |hub| Ok(hub.session(session)?.choices.plan)).await? {
        composer::choose(engine, session, Choice::Plan { on: false }).await?;
    }
    let submit = move |hub: &mut Hub, message| turns::submit(hub, session, message);
    engine.with(move |hub| comments::send_with(hub, session, message, submit)).await
}
