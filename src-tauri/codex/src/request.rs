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
        /// It asks to type into the command `item`, which is running already.
        #[serde(default)]
        input: bool,
        /// It asks to let a command connect to this host.
        #[serde(default)]
        host: Option<String>,
        /// The answers that Codex offers, where it says. `Answer::Decline` works in any case.
        #[serde(default)]
        offers: Option<Vec<Answer>>,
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
        /// The answers that Codex offers besides a yes and a no.
        #[serde(default)]
        offers: Vec<Answer>,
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
    /// Approves a command or a tool, and has Codex keep a rule for it.
    Always,
    /// Approves a connection, and has Codex keep a rule for its host.
    AllowHost,
    /// Declines a connection, likewise.
    BlockHost,
    Decline,
    /// Declines and ends the turn.
    Cancel,
    /// By question id or field name, as typed: a boolean is "true" or "false".
    Submit {
        values: BTreeMap<String, Vec<String>>,
    },
}

impl Answer {
    pub fn refuses(&self) -> bool {
        matches!(self, Self::Decline | Self::Cancel | Self::BlockHost)
    }
}
