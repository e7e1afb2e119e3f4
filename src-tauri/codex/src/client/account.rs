//! The account, its limits, and signing in.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::Codex;
use crate::connection::lock;
use crate::decode::usage;
use crate::error::Error;
use crate::event::RateLimit;
use crate::json::Lenient;

/// Who Codex works for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    /// Never so with a custom provider.
    pub needs_sign_in: bool,
    /// An email address, or the kind of account.
    pub label: Option<String>,
}

impl Codex {
    /// Who is signed in, and whether anyone has to be.
    pub async fn account(&self) -> Result<Account, Error> {
        let result = self.call("account/read", json!({})).await?;
        let account = &result["account"];
        let kind = account["type"].as_str().map(|kind| match kind {
            "apiKey" => "API key",
            "chatgpt" => "ChatGPT",
            other => other,
        });
        let needs_sign_in = account.is_null() && result["requiresOpenaiAuth"] == true;
        // A broken configuration leaves Codex on its defaults, which want a sign-in.
        if needs_sign_in
            && let Err(error @ Error::BadConfig(_)) = self.call("config/read", json!({})).await
        {
            return Err(error);
        }
        Ok(Account { needs_sign_in, label: account["email"].words().or(kind.map(str::to_owned)) })
    }

    /// Gives the page to open. `Event::AccountChanged` says how it went.
    pub async fn sign_in_with_browser(&self) -> Result<String, Error> {
        let result = self.call("account/login/start", json!({"type": "chatgpt"})).await?;
        *lock(&self.0.sign_in) = result["loginId"].string();
        result["authUrl"].string().ok_or_else(|| Error::unreadable("the sign-in page"))
    }

    /// Hands an API key to Codex, which stores it.
    pub async fn sign_in_with_key(&self, key: &str) -> Result<(), Error> {
        let params = json!({"type": "apiKey", "apiKey": key.trim()});
        self.call("account/login/start", params).await.map(drop)
    }

    /// Stops waiting for the browser, if Codex is. Only newer versions then report a failure.
    pub async fn cancel_sign_in(&self) -> Result<(), Error> {
        let Some(id) = lock(&self.0.sign_in).take() else { return Ok(()) };
        self.call("account/login/cancel", json!({"loginId": id})).await.map(drop)
    }

    /// The limits of a ChatGPT account. Other kinds have only those that their provider has told of.
    pub async fn rate_limits(&self) -> Result<Vec<RateLimit>, Error> {
        let reading = self.call("account/rateLimits/read", json!(null)).await;
        let mut limits = lock(&self.0.connection.limits);
        match reading {
            Err(Error::Refused(reason)) if reason.contains("authentication required") => {
                Ok(limits.merge(Vec::new()))
            }
            reading => Ok(limits.replace(usage::all_rate_limits(&reading?))),
        }
    }
}
