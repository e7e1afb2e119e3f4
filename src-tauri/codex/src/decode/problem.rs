//! Failures of the model's provider, in plain words.

use serde_json::Value;

use crate::json::{Lenient, abridged};
use crate::{Cause, Outcome, Problem};

/// A provider can answer with a whole web page.
const MAX_DETAIL_BYTES: usize = 2000;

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
    let cause = cause(&error["codexErrorInfo"], words.as_deref().unwrap_or_default());
    let (what, remedy) = explain(cause);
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
        Some(words) if cause == Cause::Other => {
            let message = format!("The request failed: {}. {next}", words.trim_end_matches('.'));
            Problem { cause, message, detail: None }
        }
        detail => Problem { cause, message: format!("{what} {next}"), detail },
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
        Cause::Other => ("The request failed.", "Try again, or change the message or the model."),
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
