//! A session's model, effort, access and plan mode, and what Codex has on offer.

use lectern_codex::{Access, RateLimit};
use lectern_model::{Choice, Code, CodexOffer, Result, SessionId, WorkspaceId};

use crate::backend;
use crate::hub::{Engine, Hub};

const NAME_CHARS: usize = 200;

/// Holds from the session's next message on, and becomes its workspace's default unless it
/// is full access or lifts denials.
pub async fn choose(engine: &Engine, session: SessionId, choice: Choice) -> Result<()> {
    check_choice(&choice)?;
    engine.with(move |hub| apply_choice(hub, session, &choice)).await
}

pub fn check_choice(choice: &Choice) -> Result<()> {
    if let Choice::Model { name } | Choice::Effort { name } = choice
        && !(1..=NAME_CHARS).contains(&name.trim().chars().count())
    {
        let remedy = format!("Type a name of 1 to {NAME_CHARS} characters.");
        return Err(Code::BadRequest.because(remedy));
    }
    Ok(())
}

/// Starts the workspace's Codex if need be.
pub async fn codex_offer(engine: &Engine, workspace: WorkspaceId) -> Result<CodexOffer> {
    let codex = backend::codex(engine, workspace).await?;
    let abilities = codex.abilities();
    let models = if abilities.models { codex.models().await? } else { Vec::new() };
    Ok(CodexOffer { version: codex.version(), abilities, models })
}

/// Empty for an account that has none.
pub async fn rate_limits(engine: &Engine, workspace: WorkspaceId) -> Result<Vec<RateLimit>> {
    Ok(backend::codex(engine, workspace).await?.rate_limits().await?)
}

fn apply_choice(hub: &mut Hub, id: SessionId, choice: &Choice) -> Result<()> {
    hub.edit_session(id, |session| choice.apply(&mut session.choices))?;
    let workspace = hub.session(id)?.workspace;
    let inheritable = !matches!(choice, Choice::Access { id, lifts } if id == Access::Full.profile_id() || !lifts.is_empty());
    if inheritable {
        hub.edit_workspace(workspace, |workspace| choice.apply(&mut workspace.defaults))?;
    }
    hub.save();
    Ok(())
}
