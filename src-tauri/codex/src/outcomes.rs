//! How things last came out that Codex reports once, and keeps no record of.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;

use crate::json::Lenient;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    McpSignIn(String),
    /// Its file, and its place among all hooks.
    Hook(String, u64),
    /// The end of the process.
    Exit,
}

impl Subject {
    /// Of a listed hook, or of one of its runs.
    pub(crate) fn hook(hook: &Value) -> Option<Self> {
        Some(Self::Hook(hook["sourcePath"].string()?, hook["displayOrder"].as_u64()?))
    }
}

#[derive(Default)]
pub(crate) struct Outcomes(watch::Sender<HashMap<Subject, Value>>);

impl Outcomes {
    pub(crate) fn hear(&self, message: &Value) {
        let params = &message["params"];
        let (subject, outcome) = match message["method"].as_str() {
            Some("hook/completed") => (Subject::hook(&params["run"]), &params["run"]),
            Some("mcpServer/oauthLogin/completed") => {
                (params["name"].string().map(Subject::McpSignIn), params)
            }
            _ => return,
        };
        self.0.send_modify(|all| all.extend(subject.map(|subject| (subject, outcome.clone()))));
    }

    pub(crate) fn close(&self) {
        self.0.send_modify(|all| drop(all.insert(Subject::Exit, Value::Null)));
    }

    pub(crate) fn forget(&self, subject: &Subject) {
        self.0.send_modify(|all| drop(all.remove(subject)));
    }

    pub(crate) fn last(&self, subject: &Subject) -> Option<Value> {
        self.0.borrow().get(subject).cloned()
    }

    /// Nothing if the time or the process ends first.
    pub(crate) async fn wait(&self, subject: &Subject, patience: Duration) -> Option<Value> {
        let mut all = self.0.subscribe();
        let told =
            all.wait_for(|all| all.contains_key(subject) || all.contains_key(&Subject::Exit));
        tokio::time::timeout(patience, told).await.ok()?.ok()?.get(subject).cloned()
    }
}
