//! Sign-ins that go through the browser, which then comes back to a port where Codex listens.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use lectern_model::{Code, Commands, Result, SessionId, WorkspaceId};
use url::Url;

use super::Handover;
use crate::ssh::{Address, Forward};

/// How long the browser's way back to a host stays open.
const PATIENCE: Duration = Duration::from_secs(10 * 60);
const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// The ports that lead to a sign-in on a host. Another try may come back to the same one.
pub(super) type Callbacks = tokio::sync::Mutex<HashMap<(Address, u16), Weak<Forward>>>;

impl Handover {
    pub async fn sign_in_with_browser(&self, workspace: WorkspaceId) -> Result<String> {
        if let Some(address) = self.remote(workspace.host())? {
            return Err(Code::BadRequest.because(format!(
                "The browser cannot reach the Codex on {address}. Use a device code."
            )));
        }
        let url = self.engine.sign_in_with_browser(workspace).await?;
        let (desktop, screen, address) = (self.desktop.clone(), self.screen.clone(), url.clone());
        tokio::spawn(async move { screen.report(desktop.open_url(address).await) });
        Ok(url)
    }

    pub async fn begin_mcp_sign_in(&self, session: SessionId, name: String) -> Result<String> {
        let url = self.engine.begin_mcp_sign_in(session, name).await?;
        if let Some((address, port)) = self.remote(session.host())?.zip(callback_port(&url)) {
            self.forward_callback(address, port).await?;
        }
        Ok(url)
    }

    async fn forward_callback(&self, address: Address, port: u16) -> Result<()> {
        let (mut callbacks, key) = (self.callbacks.lock().await, (address, port));
        callbacks.retain(|_, forward| forward.strong_count() > 0);
        let forward = match callbacks.get(&key).and_then(Weak::upgrade) {
            Some(forward) => forward,
            None => Arc::new(self.ssh.forward(&key.0, port, port).await?),
        };
        callbacks.insert(key, Arc::downgrade(&forward));
        tokio::spawn(async move {
            tokio::time::sleep(PATIENCE).await;
            drop(forward);
        });
        Ok(())
    }
}

/// The port on loopback that an OAuth page sends the browser back to.
fn callback_port(page: &str) -> Option<u16> {
    let page = Url::parse(page).ok()?;
    let (_, back) = page.query_pairs().find(|(name, _)| name == "redirect_uri")?;
    let back = Url::parse(&back).ok()?;
    back.port().filter(|_| back.host_str().is_some_and(|host| LOOPBACK.contains(&host)))
}
