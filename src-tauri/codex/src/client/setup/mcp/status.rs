//! How MCP servers are doing, and signing in to them.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::super::refused;
use super::secrets::scrubbed;
use crate::client::Codex;
use crate::decode::mcp::plain_error;
use crate::error::Error;
use crate::json::{Lenient, abridged};
use crate::outcomes::Subject;

/// Codex gives up on the browser sooner.
const SIGN_IN_PATIENCE: Duration = Duration::from_secs(330);
const DESCRIPTION_BYTES: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct McpStatus {
    pub name: String,
    pub state: McpState,
    pub tools: Vec<McpTool>,
    pub error: Option<String>,
    /// What a command that fails prints as it starts.
    pub stderr: Option<String>,
    /// The plugin that brings it.
    pub plugin: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum McpState {
    Connected,
    SignedIn,
    NeedsSignIn,
    Starting,
    Failed,
    Off,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct McpTool {
    pub name: String,
    pub description: String,
}

impl Codex {
    /// Returns once the server has started or failed. With a loaded `thread` it is that thread's
    /// server, and otherwise one that is started to be looked at.
    pub async fn mcp_status(
        &self,
        root: &Path,
        thread: Option<&str>,
        name: &str,
    ) -> Result<McpStatus, Error> {
        let layers = self.layers(root).await?;
        let settings = layers.server(name).map(|(settings, _)| settings).unwrap_or_default();
        let listed = self.statuses(thread, Some(name)).await?;
        let listed = listed.into_iter().find(|status| status.name == name);
        let mut status = listed.ok_or_else(|| {
            refused("Codex has not started it yet. Send a message in this session, and reload.")
        })?;
        if status.state == McpState::Off && settings["enabled"] != false {
            status.error = Some("A managed policy keeps this server off.".to_owned());
        }
        if status.state == McpState::Failed && settings["command"].is_string() {
            let trial = self.try_server(root, &settings).await;
            status.error = trial.ending.or(status.error);
            status.stderr = trial.stderr;
        }
        for text in status.error.iter_mut().chain(&mut status.stderr) {
            *text = scrubbed(text, &settings);
        }
        Ok(status)
    }

    /// The servers that plugins bring, which the configuration does not name.
    pub async fn plugin_mcp_statuses(
        &self,
        root: &Path,
        thread: Option<&str>,
    ) -> Result<Vec<McpStatus>, Error> {
        let (plugins, _) = self.plugins(root).await?;
        if !plugins.iter().any(|plugin| plugin.enabled) {
            return Ok(Vec::new());
        }
        let all = self.statuses(thread, None).await?;
        Ok(all.into_iter().filter(|status| status.plugin.is_some()).collect())
    }

    async fn statuses(
        &self,
        thread: Option<&str>,
        name: Option<&str>,
    ) -> Result<Vec<McpStatus>, Error> {
        let params = json!({"detail": "toolsAndAuthOnly", "threadId": thread, "serverName": name});
        let listed = self.list_all("mcpServerStatus/list", params).await;
        Ok(listed.map_err(|error| self.explain(error))?.iter().filter_map(status).collect())
    }

    /// Has the loaded threads connect to their servers afresh.
    pub async fn reload_mcp_servers(&self) -> Result<(), Error> {
        self.reload_config().await?;
        match self.call("config/mcpServer/reload", Value::Null).await {
            Err(Error::Unsupported) => Ok(()),
            reloaded => reloaded.map(drop),
        }
    }

    /// Gives the page to open.
    pub async fn begin_mcp_sign_in(
        &self,
        thread: Option<&str>,
        name: &str,
    ) -> Result<String, Error> {
        self.0.connection.outcomes.forget(&Subject::McpSignIn(name.to_owned()));
        let begun = self.call("mcpServer/oauth/login", json!({"name": name, "threadId": thread}));
        let begun = begun.await.map_err(|error| self.explain(error))?;
        begun["authorizationUrl"].string().ok_or_else(|| Error::unreadable("the sign-in page"))
    }

    /// Returns once the browser has come back.
    pub async fn finish_mcp_sign_in(&self, name: &str) -> Result<(), Error> {
        let subject = Subject::McpSignIn(name.to_owned());
        let outcome = self.0.connection.outcomes.wait(&subject, SIGN_IN_PATIENCE).await;
        if outcome.as_ref().is_some_and(|outcome| outcome["success"] == true) {
            return Ok(());
        }
        let reason = outcome.and_then(|outcome| outcome["error"].words());
        let reason = reason.unwrap_or_else(|| "it was not finished".to_owned());
        Err(refused(format!("Signing in failed: {reason}. Try again.")))
    }
}

fn status(status: &Value) -> Option<McpStatus> {
    let name = status["name"].string()?;
    let tool = |(name, tool): (&String, &Value)| {
        let description = tool["description"].as_str().unwrap_or_default().trim();
        let description = abridged(description.lines().next().unwrap_or(""), DESCRIPTION_BYTES);
        McpTool { name: name.clone(), description }
    };
    let mut tools = Vec::from_iter(status["tools"].as_object().into_iter().flatten().map(tool));
    tools.sort_by(|a, b| a.name.cmp(&b.name));
    let error = status["toolsError"].as_str();
    let error = error.map(|it| plain_error(it.trim_start_matches("MCP startup failed: ")));
    // Old versions give no error, so a server with no tools is all that they show of a failure.
    let has_answered = !tools.is_empty() || status["serverInfo"].is_object();
    let state = match (status["runtimeStatus"].as_str(), status["authStatus"].as_str()) {
        (Some("disabled"), _) => McpState::Off,
        (Some("authenticationRequired"), _) => McpState::NeedsSignIn,
        (_, Some("oAuth")) if has_answered && error.is_none() => McpState::SignedIn,
        _ if has_answered && error.is_none() => McpState::Connected,
        (_, Some("notLoggedIn")) => McpState::NeedsSignIn,
        (Some("starting" | "notStarted"), _) if error.is_none() => McpState::Starting,
        _ => McpState::Failed,
    };
    Some(McpStatus { name, state, tools, error, stderr: None, plugin: status["pluginId"].string() })
}
