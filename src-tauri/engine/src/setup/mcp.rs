//! MCP servers.

use lectern_codex::setup::{McpForm, McpServer, McpStatus, read_pasted};
use lectern_model::{Result, SessionId};

use super::{Subject, reload_everywhere, subject};
use crate::hub::Engine;

pub async fn mcp_servers(engine: &Engine, session: SessionId) -> Result<Vec<McpServer>> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    Ok(codex.mcp_servers(&root).await?)
}

pub async fn mcp_status(engine: &Engine, session: SessionId, name: String) -> Result<McpStatus> {
    let Subject { codex, root, thread } = subject(engine, session).await?;
    Ok(codex.mcp_status(&root, thread.as_deref(), &name).await?)
}

pub async fn plugin_mcp_statuses(engine: &Engine, session: SessionId) -> Result<Vec<McpStatus>> {
    let Subject { codex, root, thread } = subject(engine, session).await?;
    Ok(codex.plugin_mcp_statuses(&root, thread.as_deref()).await?)
}

pub async fn read_pasted_servers(_: &Engine, pasted: String) -> Result<Vec<McpForm>> {
    Ok(read_pasted(&pasted)?)
}

pub async fn save_mcp_server(engine: &Engine, session: SessionId, form: McpForm) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.save_mcp_server(&root, &form).await?;
    reload_everywhere(engine).await
}

pub async fn enable_mcp_server(
    engine: &Engine,
    session: SessionId,
    name: String,
    enabled: bool,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.enable_mcp_server(&root, &name, enabled).await?;
    reload_everywhere(engine).await
}

pub async fn remove_mcp_server(
    engine: &Engine,
    session: SessionId,
    name: String,
    version: String,
) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    codex.remove_mcp_server(&root, &name, &version).await?;
    reload_everywhere(engine).await
}

pub async fn reload_mcp_servers(engine: &Engine, session: SessionId) -> Result<()> {
    Ok(subject(engine, session).await?.codex.reload_mcp_servers().await?)
}

pub async fn begin_mcp_sign_in(
    engine: &Engine,
    session: SessionId,
    name: String,
) -> Result<String> {
    let Subject { codex, thread, .. } = subject(engine, session).await?;
    Ok(codex.begin_mcp_sign_in(thread.as_deref(), &name).await?)
}

pub async fn finish_mcp_sign_in(engine: &Engine, session: SessionId, name: String) -> Result<()> {
    subject(engine, session).await?.codex.finish_mcp_sign_in(&name).await?;
    reload_everywhere(engine).await
}
