//! What Codex asks of the user, and the answers that it takes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Names a request within one process. It holds the id's JSON, since ids are numbers or strings.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct RequestId(pub(crate) String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Command {
        item: String,
        /// Older versions leave these two to the item.
        line: Option<String>,
        cwd: Option<String>,
        reason: Option<String>,
        /// The command prefix that `Answer::Always` allows from then on.
        rule: Option<Vec<String>>,
    },
    /// The changes are in the item.
    FileChange {
        item: String,
        reason: Option<String>,
    },
    /// `grants` are in words, such as "Write to /srv/data".
    Permissions {
        reason: Option<String>,
        grants: Vec<String>,
    },
    Questions {
        questions: Vec<Question>,
    },
    /// An MCP server's form. With no fields it asks for a yes or a no, as for running a tool.
    Form {
        server: String,
        message: String,
        detail: Option<String>,
        url: Option<String>,
        fields: Vec<Field>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub id: String,
    pub header: Option<String>,
    pub text: String,
    pub options: Vec<Choice>,
    /// Takes an answer in the user's own words.
    pub open: bool,
    pub secret: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub value: String,
    pub label: String,
    pub description: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Field {
    pub name: String,
    pub label: String,
    pub description: Option<String>,
    pub kind: FieldKind,
    pub required: bool,
    /// For `One` and `Many`.
    pub options: Vec<Choice>,
    pub default: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    Text,
    Number,
    Integer,
    Boolean,
    One,
    Many,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Answer {
    Approve,
    ApproveForSession,
    /// Approves a command and adds its rule.
    Always,
    Decline,
    /// Declines and ends the turn.
    Cancel,
    /// By question id or field name, as typed: a boolean is "true" or "false".
    Submit {
        values: BTreeMap<String, Vec<String>>,
    },
}
