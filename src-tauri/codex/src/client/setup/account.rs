//! Whose account Codex uses, and changing that.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::refused;
use crate::client::Codex;
use crate::connection::lock;
use crate::error::Error;
use crate::json::Lenient;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AccountReport {
    /// An email address, or the kind of account. Nothing while signed out.
    pub who: Option<String>,
    pub plan: Option<String>,
    /// The ChatGPT workspace.
    pub organization: Option<String>,
    pub provider: String,
    pub needs_sign_in: bool,
    /// What Codex can switch to with no new sign-in.
    pub others: Vec<AccountChoice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct AccountChoice {
    pub login: String,
    pub account: String,
    pub label: String,
}

/// What the user types into a page, on any device.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct DeviceCode {
    pub url: String,
    pub code: String,
}

impl Codex {
    pub async fn account_report(&self) -> Result<AccountReport, Error> {
        let (summary, layers) = (self.account().await?, self.layers(&self.0.folder).await?);
        let account = self.call("account/read", json!({})).await?["account"].take();
        let params = json!({"refreshWorkspaceMetadata": true});
        let logins = self.call("accountSession/list", params).await.unwrap_or_else(|error| {
            tracing::info!(%error, "Codex lists no accounts to switch to");
            Value::Null
        });
        Ok(AccountReport {
            who: summary.label,
            plan: account["planType"].words().filter(|plan| plan != "unknown"),
            organization: account["workspaceName"].words(),
            provider: layers.effective["model_provider"].words().unwrap_or_else(|| "openai".into()),
            needs_sign_in: summary.needs_sign_in,
            others: logins["sessions"].list().iter().flat_map(choices).collect(),
        })
    }

    /// `Event::AccountChanged` says how it went.
    pub async fn sign_in_with_code(&self) -> Result<DeviceCode, Error> {
        let begun = self.call("account/login/start", json!({"type": "chatgptDeviceCode"})).await;
        let begun = begun.map_err(|error| match error {
            Error::Refused(reason) if reason.contains("unknown variant") => refused(self.too_old()),
            error => error,
        })?;
        *lock(&self.0.sign_in) = begun["loginId"].string();
        let code = begun["verificationUrl"].string().zip(begun["userCode"].string());
        let (url, code) = code.ok_or_else(|| Error::unreadable("the device code"))?;
        Ok(DeviceCode { url, code })
    }

    pub async fn sign_out(&self) -> Result<(), Error> {
        self.call("account/logout", Value::Null).await?;
        lock(&self.0.connection.limits).replace(Vec::new());
        Ok(())
    }

    pub async fn switch_account(&self, to: &AccountChoice) -> Result<(), Error> {
        let params = json!({"sessionId": to.login, "accountId": to.account});
        self.call("accountSession/switch", params).await.map(drop).map_err(|it| self.explain(it))
    }
}

/// The workspaces of one login, less the one in use.
fn choices(login: &Value) -> Vec<AccountChoice> {
    let is_in_use = |workspace: &Value| {
        login["isActive"] == true && login["selectedWorkspaceAccountId"] == workspace["accountId"]
    };
    let choice = |workspace: &Value| {
        let personal = (workspace["kind"] == "personal").then(|| "Personal".to_owned());
        let names = [workspace["name"].words().or(personal), login["email"].words()];
        Some(AccountChoice {
            login: login["sessionId"].string()?,
            account: workspace["accountId"].string()?,
            label: Vec::from_iter(names.into_iter().flatten()).join(" · "),
        })
    };
    login["workspaces"].list().iter().filter(|it| !is_in_use(it)).filter_map(choice).collect()
}
