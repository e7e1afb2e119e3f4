//! The requests that a model decides in the user's place.

use serde_json::Value;

use super::{command, request};
use crate::event::{AutoReview, Verdict};
use crate::json::Lenient;

pub(super) fn decode(params: &Value) -> Option<AutoReview> {
    let review = &params["review"];
    let verdict = match review["status"].as_str()? {
        "inProgress" => Verdict::Pending,
        "approved" => Verdict::Approved,
        "denied" => Verdict::Denied,
        "timedOut" => Verdict::TimedOut,
        "aborted" => Verdict::Aborted,
        _ => return None,
    };
    Some(AutoReview {
        action: action(&params["action"]).unwrap_or_else(|| params["action"].to_string()),
        risk: review["riskLevel"].words(),
        rationale: review["rationale"].words(),
        verdict,
    })
}

/// Whether a warning only repeats a verdict.
pub(super) fn is_verdict(warning: &str) -> bool {
    let rest = warning.strip_prefix("Automatic approval review ");
    rest.is_some_and(|rest| rest.starts_with("approved") || rest.starts_with("denied"))
}

fn action(action: &Value) -> Option<String> {
    let text = |field: &str| action[field].as_str();
    Some(match text("type")? {
        "command" => command::line(text("command")?, text("cwd")?),
        "execve" => shell_words::join(action["argv"].strings()),
        "writeStdin" => format!("Type into a running command: {}", text("stdin")?),
        "applyPatch" => format!("Change {}", action["files"].strings().join(", ")),
        "networkAccess" => format!("Connect to {}", text("target")?),
        "mcpToolCall" => format!("Call {} of the {} server", text("toolName")?, text("server")?),
        "requestPermissions" => request::grants(&action["permissions"]).join("\n"),
        _ => return None,
    })
}
