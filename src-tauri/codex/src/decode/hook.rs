//! The user's hooks.

use serde_json::Value;

use crate::event::{Hook, HookStatus};
use crate::json::{Lenient, abridged};

const MAX_OUTPUT_BYTES: usize = 2000;

pub(crate) fn run(run: &Value) -> Option<Hook> {
    let status = match run["status"].as_str()? {
        "running" => HookStatus::Running,
        "completed" => HookStatus::Completed,
        "failed" => HookStatus::Failed,
        "blocked" => HookStatus::Blocked,
        "stopped" => HookStatus::Stopped,
        _ => return None,
    };
    let for_user = run["entries"].list().iter().filter(|entry| entry["kind"] != "context");
    let lines: Vec<_> = for_user.filter_map(|entry| entry["text"].words()).collect();
    Some(Hook {
        event: event(run)?,
        label: run["statusMessage"].words(),
        source: run["sourcePath"].words(),
        output: (!lines.is_empty()).then(|| abridged(lines.join("\n").trim(), MAX_OUTPUT_BYTES)),
        status,
    })
}

/// The event and the command of a listed hook, if it is left out for want of the user's trust.
pub(crate) fn untrusted(hook: &Value) -> Option<String> {
    let is_untrusted = hook["trustStatus"] == "untrusted" || hook["trustStatus"] == "modified";
    if !is_untrusted || hook["enabled"] == false {
        return None;
    }
    let what = [&hook["command"], &hook["tool"], &hook["sourcePath"]];
    let what = what.into_iter().find_map(Value::words)?;
    Some(format!("{}: {}", event(hook)?, abridged(what.trim().lines().next()?, 120)))
}

pub(crate) fn event(hook: &Value) -> Option<String> {
    let (first, rest) = hook["eventName"].as_str()?.split_at_checked(1)?;
    Some(first.to_uppercase() + rest)
}
