//! Failures of the model's provider, in plain words.

use serde_json::Value;

use crate::event::{Cause, Outcome, Problem};
use crate::json::{Lenient, abridged};

/// A provider can answer with a whole web page.
const MAX_DETAIL_BYTES: usize = 2000;
const FAILED: &str = "The request failed.";

/// How a turn ended, if it has.
pub(crate) fn outcome(turn: &Value) -> Option<Outcome> {
    match turn["status"].as_str()? {
        "completed" => Some(Outcome::Completed),
        "interrupted" => Some(Outcome::Interrupted),
        "failed" => Some(Outcome::Failed(decode(&turn["error"]).unwrap_or_else(|| Problem {
            cause: Cause::Other,
            message: "The turn failed, and Codex gave no reason. Try again.".to_owned(),
            detail: None,
        }))),
        _ => None,
    }
}

pub(super) fn decode(error: &Value) -> Option<Problem> {
    let said = error["message"].words()?;
    let retry = said.strip_prefix("Reconnecting...").map(str::trim);
    let words = match retry {
        Some(_) => error["additionalDetails"].words(),
        None => Some(said.clone()),
    };
    let words = words.map(|words| abridged(&without_json(&words), MAX_DETAIL_BYTES));
    let words = error["misalignment"]["detailedExplanation"].words().or(words);
    let (info, text) = (&error["codexErrorInfo"], words.as_deref().unwrap_or_default());
    let (cause, what, remedy) =
        refusal(info.as_str().unwrap_or_default(), text).unwrap_or_else(|| {
            let cause = cause(info, text);
            let (what, remedy) = explain(cause);
            (cause, what, remedy)
        });
    let next = match (retry, reset_time(&said)) {
        (Some(progress), _) => match progress.split_once('/') {
            Some((attempt, attempts)) => format!("Trying again ({attempt} of {attempts})."),
            None => "Waiting for the network.".to_owned(),
        },
        (None, Some(time)) if cause == Cause::UsageLimit => format!("It resets {time}."),
        (None, _) => remedy.to_owned(),
    };
    Some(match words {
        // Nothing says an unfamiliar cause better than the provider did.
        Some(words) if what == FAILED => {
            let message = format!("The request failed: {}. {next}", words.trim_end_matches('.'));
            Problem { cause, message, detail: None }
        }
        detail => Problem { cause, message: format!("{what} {next}"), detail },
    })
}

/// The errors that have a remedy of their own: the cause, what happened, and what to do about it.
fn refusal(name: &str, words: &str) -> Option<(Cause, &'static str, &'static str)> {
    use Cause::{Policy, Provider, SpendLimit};
    // Codex calls these a usage limit too, but they never reset.
    let is_unpaid = ["Quota exceeded", "out of credits", "spend cap", "To use Codex with your"]
        .iter()
        .any(|phrase| words.contains(phrase));
    Some(match name {
        "apiKeySpendLimitExceeded" => (
            SpendLimit,
            "This API key may spend no more.",
            "Raise its spend limit or use another key, then send a message to go on.",
        ),
        "projectSpendLimitExceeded" => (
            SpendLimit,
            "This API project may spend no more.",
            "Have its owner raise its spend limit, then send a message to go on.",
        ),
        "organizationSpendLimitExceeded" => (
            SpendLimit,
            "Your organisation may spend no more.",
            "Have its owner raise its spend limit, then send a message to go on.",
        ),
        "usageLimitExceeded" if is_unpaid => (
            SpendLimit,
            "Your plan or credit does not cover this request.",
            "Add credit or raise the cap in the account's billing, then send a message to go on.",
        ),
        "sessionBudgetExceeded" => {
            (SpendLimit, "This session has used up its token budget.", "Start a new session.")
        }
        "cyberPolicy" => (
            Policy,
            "The provider refused this request under its cybersecurity policy.",
            "Edit the message, or apply for Trusted Access at https://chatgpt.com/cyber",
        ),
        "bioPolicy" => (
            Policy,
            "The provider refused this request under its policy on biological risks.",
            "Edit the message, or start a new session.",
        ),
        "misalignmentPolicyViolation" => (
            Policy,
            "The provider stopped the agent, which may have gone beyond what you asked.",
            "Look over what it did, and go on in a new session.",
        ),
        "inferenceHookDenied" => (
            Policy,
            "Your organisation's policy refused this request.",
            "Edit the message, or ask your administrator.",
        ),
        "tooManyDenials" => (
            Policy,
            "Auto-review denied too many requests in this turn.",
            "Tell the agent what it may do, or how else to go on.",
        ),
        "modelNotFound" => (
            Cause::Other,
            "The provider does not offer you this model.",
            "Choose another, and try again.",
        ),
        "flexUnavailable" | "policyCapacityUnavailable" => (
            Provider,
            "The provider has no capacity for this kind of request now.",
            "Try again in a while, or choose another model.",
        ),
        _ => return None,
    })
}

fn cause(info: &Value, words: &str) -> Cause {
    let (name, details) = match info.as_object().and_then(|info| info.iter().next()) {
        Some((name, details)) => (name.as_str(), details),
        None => (info.as_str().unwrap_or_default(), &Value::Null),
    };
    let name = name.replace('_', "").to_lowercase();
    let status = (details["httpStatusCode"].count())
        .or(details["http_status_code"].count())
        .or_else(|| words.split_once("unexpected status ")?.1.get(..3)?.parse().ok());
    match (name.as_str(), status) {
        ("usagelimitexceeded", _) => Cause::UsageLimit,
        ("contextwindowexceeded", _) => Cause::ContextFull,
        ("unauthorized", _) | (_, Some(401)) => Cause::Unauthorized,
        ("ratelimitexceeded", _) | (_, Some(429)) => Cause::RateLimit,
        ("internalservererror" | "serveroverloaded", _) | (_, Some(500..)) => Cause::Provider,
        (_, Some(_)) => Cause::Other,
        _ if words.contains("high demand") => Cause::Provider,
        _ if name.ends_with("connectionfailed")
            || name == "responsestreamdisconnected"
            || words.starts_with("stream disconnected") =>
        {
            Cause::Unreachable
        }
        _ => Cause::Other,
    }
}

/// What happened, and what to do about it.
fn explain(cause: Cause) -> (&'static str, &'static str) {
    match cause {
        Cause::Unauthorized => (
            "The model's provider did not accept your credentials.",
            "Sign in again, or check your API key.",
        ),
        Cause::UsageLimit => {
            ("You have reached your usage limit.", "Try again later, or raise the limit.")
        }
        Cause::RateLimit => {
            ("The model's provider is getting too many requests.", "Wait a moment and try again.")
        }
        Cause::ContextFull => (
            "The conversation no longer fits in the model's context.",
            "Compact it, or start a new session.",
        ),
        Cause::Unreachable => {
            ("The connection to the model failed.", "Check your network and try again.")
        }
        Cause::Provider => ("The model's provider is having trouble.", "Try again in a while."),
        Cause::SpendLimit | Cause::Policy | Cause::Other => {
            (FAILED, "Try again, or change the message or the model.")
        }
    }
}

/// "at 3:33 AM" or "in 2 hours", from a sentence that ends with when to try again.
fn reset_time(said: &str) -> Option<&str> {
    let time = said.rsplit_once("ry again ")?.1.trim_end_matches('.');
    (time.starts_with("at ") || time.starts_with("in ")).then_some(time)
}

/// Replaces a provider's JSON body with the message in it.
fn without_json(words: &str) -> String {
    let message = words.find('{').and_then(|start| {
        let body: Value =
            serde_json::Deserializer::from_str(&words[start..]).into_iter().next()?.ok()?;
        let places = [&body["error"]["message"], &body["error"], &body["message"], &body["detail"]];
        Some(format!("{}{}", &words[..start], places.into_iter().find_map(Value::words)?))
    });
    message.as_deref().unwrap_or(words).trim_end_matches([':', ' ', '\n']).to_owned()
}
