//! How the link to a host stands.

use lectern_model::{Code, Error};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "HostState")]
pub enum LinkState {
    /// For the first time, or because the user has asked.
    Connecting,
    /// `release` is that of the host's engine.
    Online { release: String },
    /// It is being tried again.
    Offline { reason: String },
    /// It is not tried again until the user asks.
    Refused { failure: Error },
}

impl LinkState {
    pub fn is_online(&self) -> bool {
        matches!(self, Self::Online { .. })
    }
}

impl From<Error> for LinkState {
    fn from(failure: Error) -> Self {
        match failure.code {
            Code::Offline => Self::Offline { reason: failure.message },
            _ => Self::Refused { failure },
        }
    }
}
