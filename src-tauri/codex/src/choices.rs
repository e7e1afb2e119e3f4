//! What the user picks for a thread, and what Codex makes of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::json::Lenient;

/// What Codex really uses for a thread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub model: String,
    pub effort: Option<String>,
    pub access: Access,
    /// The permission profile that gives the access, if it is one of the user's.
    #[serde(default)]
    pub profile: Option<String>,
}

/// Where commands may write without asking, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Access {
    ReadOnly,
    Workspace,
    Full,
}

/// What the user picked. `None` leaves a thread its model and effort, and gives it the access that
/// Codex's configuration does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Choices {
    pub model: Option<String>,
    pub effort: Option<String>,
    pub access: Option<Access>,
    /// One of the user's permission profiles, instead of `access`.
    pub profile: Option<String>,
    /// The denied paths that the user agreed to open by choosing this access.
    #[ts(skip)]
    pub lifted: Vec<String>,
    pub plan: bool,
    /// Those that the session has besides its root. Absent if it never had any. Codex remembers a
    /// thread's, so it still has to be told once none is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub folders: Option<Vec<String>>,
}

impl Setup {
    /// From a thread's settings, or from the answer that loads a thread.
    pub(crate) fn decode(json: &Value) -> Self {
        let either = |one: &str, other: &str| json.get(one).unwrap_or(&json[other]);
        let id = json["activePermissionProfile"]["id"].string();
        let built_in = id.as_deref().and_then(Access::of_profile);
        Self {
            model: json["model"].string().unwrap_or_default(),
            effort: either("effort", "reasoningEffort").string(),
            access: built_in
                .unwrap_or_else(|| Access::of_policy(either("sandboxPolicy", "sandbox"))),
            profile: id.filter(|_| built_in.is_none()),
        }
    }

    pub(crate) fn profile_id(&self) -> &str {
        self.profile.as_deref().unwrap_or(self.access.profile_id())
    }
}

impl Choices {
    /// The added folders, with their symlinks resolved.
    pub fn folders(&self) -> &[String] {
        self.folders.as_deref().unwrap_or_default()
    }

    /// The id of the chosen permission profile, be it built in or the user's.
    pub fn profile_id(&self) -> Option<&str> {
        self.profile.as_deref().or(self.access.map(Access::profile_id))
    }

    /// Chooses a permission profile by its id.
    pub fn set_profile(&mut self, id: &str, lifted: Vec<String>) {
        self.access = Access::of_profile(id);
        self.profile = self.access.is_none().then(|| id.to_owned());
        self.lifted = lifted;
    }
}

impl Access {
    pub(crate) const ALL: [Self; 3] = [Self::ReadOnly, Self::Workspace, Self::Full];

    /// The built-in permission profile that gives it.
    pub fn profile_id(self) -> &'static str {
        match self {
            Self::ReadOnly => ":read-only",
            Self::Workspace => ":workspace",
            Self::Full => ":danger-full-access",
        }
    }

    pub(crate) fn of_profile(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|access| access.profile_id() == id)
    }

    fn of_policy(policy: &Value) -> Self {
        let known = Self::ALL.into_iter().find(|access| policy["type"] == access.sandbox_names().1);
        // A sandbox that we do not know is not shown as a safe one.
        known.unwrap_or(Self::Full)
    }

    /// Its names as a sandbox, on a thread and on a turn.
    pub(crate) fn sandbox_names(self) -> (&'static str, &'static str) {
        match self {
            Self::ReadOnly => ("read-only", "readOnly"),
            Self::Workspace => ("workspace-write", "workspaceWrite"),
            Self::Full => ("danger-full-access", "dangerFullAccess"),
        }
    }
}
