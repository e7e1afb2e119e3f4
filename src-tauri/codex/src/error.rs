//! Why a call to Codex failed.

use serde_json::Value;

/// A failure to start Codex, or to get an answer from it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The command \"{command}\" was not found.")]
    NotFound { command: String },
    #[error("Codex could not be started: {0}")]
    Spawn(String),
    #[error("Codex stopped unexpectedly. Try again, which restarts it.")]
    Exited { stderr: String },
    #[error("Codex did not answer in time. Try again, or restart Codex.")]
    Timeout,
    #[error("This version of Codex cannot do that. Update it.")]
    Unsupported,
    /// Also for a thread that this process has not resumed yet, or that never had a turn.
    #[error("Codex no longer has this thread. Go on in a new one.")]
    ThreadGone,
    #[error("Another program is using this thread. Close it there, or fork this session.")]
    ThreadHeld,
    #[error("Codex cannot read its configuration. Correct its config.toml: {0}")]
    BadConfig(String),
    #[error("{0}")]
    Refused(String),
}

const METHOD_NOT_FOUND: i64 = -32601;

impl Error {
    /// Nearly all of Codex's errors share one code, so only their words tell them apart.
    pub(crate) fn from_rpc(method: &str, error: &Value) -> Self {
        let message =
            error["message"].as_str().unwrap_or("Codex refused without a reason. Try again.");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        let unknown_method = format!("unknown variant `{method}`");
        if error["code"] == METHOD_NOT_FOUND || says(&[&unknown_method, "experimentalApi"]) {
            Self::Unsupported
        } else if says(&["already has an active writer"]) {
            Self::ThreadHeld
        } else if says(&[
            "no rollout found",
            "thread not found",
            "thread not loaded",
            "conversation not found",
            " is archived",
        ]) {
            Self::ThreadGone
        } else {
            Self::bad_config(message).unwrap_or_else(|| Self::Refused(message.to_owned()))
        }
    }

    /// Recognises a complaint about `config.toml`, in an answer or on standard error.
    pub(crate) fn bad_config(text: &str) -> Option<Self> {
        [
            "failed to load configuration:",
            "error loading config:",
            "error deriving config:",
            "failed to read configuration layers:",
        ]
        .iter()
        .find_map(|opening| text.split_once(opening))
        .map(|(_, reason)| Self::BadConfig(reason.trim().to_owned()))
    }

    pub(crate) fn unreadable(what: &str) -> Self {
        Self::Refused(format!(
            "Codex described {what} in a way that Lectern cannot read. Update Lectern."
        ))
    }
}
