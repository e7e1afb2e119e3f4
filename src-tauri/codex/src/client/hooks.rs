//! The hooks that apply to a thread.

use serde_json::json;

use super::Codex;
use crate::decode::hook;
use crate::error::Error;
use crate::json::Lenient;

impl Codex {
    /// Names the hooks of a loaded thread that are new or changed, which Codex skips in silence.
    pub async fn untrusted_hooks(&self, thread: &str) -> Result<Vec<String>, Error> {
        let listed = match self.call("hooks/list", json!({"threadId": thread})).await {
            Err(Error::Unsupported) => return Ok(Vec::new()),
            listed => listed?,
        };
        let hooks = listed["data"].list().iter().flat_map(|folder| folder["hooks"].list());
        Ok(hooks.filter_map(hook::untrusted).collect())
    }
}
