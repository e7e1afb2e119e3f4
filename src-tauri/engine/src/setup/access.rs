//! What may run, and what it may touch: rules, hooks, permission profiles and trust.

use lectern_codex::setup::{AccessReport, HookList, Rule, RuleCheck, Rules};
use lectern_model::{Result, SessionId};

use super::{Subject, outdate_everywhere, reload_everywhere, subject};
use crate::hub::Engine;
use crate::{backend, threads};

pub async fn rules(engine: &Engine, session: SessionId) -> Result<Rules> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.rules(&root).await?)
}

pub async fn revoke_rule(
    engine: &Engine,
    session: SessionId,
    path: String,
    rule: Rule,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.revoke_rule(&root, path, rule).await?;
    outdate_everywhere(engine).await
}

pub async fn revoke_tool_approval(
    engine: &Engine,
    session: SessionId,
    key: Vec<String>,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.revoke_tool_approval(&root, &key).await?;
    outdate_everywhere(engine).await
}

pub async fn check_rules(
    engine: &Engine,
    session: SessionId,
    line: String,
) -> Result<Vec<RuleCheck>> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.check_rules(&root, &line).await?)
}

pub async fn hooks(engine: &Engine, session: SessionId) -> Result<HookList> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.hooks(&root).await?)
}

pub async fn trust_hook(
    engine: &Engine,
    session: SessionId,
    key: String,
    hash: String,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.trust_hook(&root, &key, &hash).await?;
    reload_everywhere(engine).await
}

pub async fn access_report(engine: &Engine, session: SessionId) -> Result<AccessReport> {
    let options = threads::thread_options(engine, session).await?;
    Ok(subject(engine, session).await?.codex.access_report(&options).await?)
}

/// Each turn reads the configuration, so nothing has to be told.
pub async fn set_default_access(engine: &Engine, session: SessionId, id: String) -> Result<()> {
    Ok(subject(engine, session).await?.codex.set_default_access(&id).await?)
}

pub async fn set_trust(engine: &Engine, session: SessionId, trusted: bool) -> Result<()> {
    let Subject { codex, .. } = subject(engine, session).await?;
    codex.set_trust(trusted).await?;
    codex.outdate_threads();
    engine
        .with(move |hub| {
            let workspace = hub.session(session)?.workspace;
            if trusted {
                backend::get(hub, workspace).gained_trust();
            }
            Ok(())
        })
        .await
}
