//! What the agent is told: instructions, skills and plugins.

use lectern_codex::setup::{Instructions, NewSkill, SkillList};
use lectern_model::{Result, SessionId};

use super::{Subject, reload_everywhere, subject};
use crate::hub::Engine;
use crate::turns;

const DRAFT_INSTRUCTIONS: &str = include_str!("../../../../prompts/init.md");

pub async fn instructions(engine: &Engine, session: SessionId) -> Result<Instructions> {
    let Subject { codex, root, thread } = subject(engine, session).await?;
    Ok(codex.instructions(&root, thread.as_deref()).await?)
}

pub async fn instruction_text(engine: &Engine, session: SessionId, path: String) -> Result<String> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.instruction_text(&root, path.into()).await?)
}

pub async fn reload_instructions(engine: &Engine, session: SessionId) -> Result<()> {
    let Subject { codex, thread, .. } = subject(engine, session).await?;
    thread.iter().for_each(|thread| codex.outdate_thread(thread));
    Ok(())
}

pub async fn draft_instructions(engine: &Engine, session: SessionId) -> Result<()> {
    turns::send(engine, session, DRAFT_INSTRUCTIONS.trim().to_owned()).await
}

pub async fn all_skills(engine: &Engine, session: SessionId) -> Result<SkillList> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.all_skills(&root).await?)
}

pub async fn skill_text(engine: &Engine, session: SessionId, path: String) -> Result<String> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.skill_text(&root, path).await?)
}

pub async fn enable_skill(
    engine: &Engine,
    session: SessionId,
    path: String,
    enabled: bool,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.enable_skill(&root, &path, enabled).await?;
    reload_everywhere(engine).await
}

pub async fn create_skill(engine: &Engine, session: SessionId, skill: NewSkill) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.create_skill(&root, skill).await?;
    reload_everywhere(engine).await
}

pub async fn enable_plugin(
    engine: &Engine,
    session: SessionId,
    id: String,
    enabled: bool,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.enable_plugin(&root, &id, enabled).await?;
    reload_everywhere(engine).await
}
