//! What the page is told of ssh.

use lectern_git::Prompt;
use lectern_model::HostId;
use serde::Serialize;
use ts_rs::TS;

/// A connection waits for its answer.
#[derive(Debug, Clone, Serialize, TS)]
pub struct SshQuestion {
    pub id: u32,
    pub host: String,
    pub asks: SshAsks,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum SshAsks {
    Prompt {
        prompt: Prompt,
    },
    /// Whether our `lectern-host` may be copied there. Any answer agrees.
    Install {
        is_update: bool,
    },
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForwardedPort {
    pub host: HostId,
    pub port: u16,
    pub local_port: u16,
}
