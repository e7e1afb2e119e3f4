//! A session's model, effort, access and plan mode, and what Codex has on offer.

use lectern_codex::{Abilities, Access, Choices, Model, RateLimit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::workspace::WorkspaceId;

const NAME_CHARS: usize = 200;

/// One change to a session's choices.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "SessionChoice")]
pub enum Choice {
    Model {
        name: String,
    },
    Effort {
        name: String,
    },
    /// `id` is an option of the access offer, and `lifts` what the user was told that it opens.
    Access {
        id: String,
        lifts: Vec<String>,
    },
    Plan {
        on: bool,
    },
}

/// What a workspace's Codex can do, and the models that it lists.
#[derive(Debug, Clone, Serialize, TS)]
pub struct CodexOffer {
    pub version: String,
    pub abilities: Abilities,
    pub models: Vec<Model>,
}

impl Choice {
    fn apply(&self, choices: &mut Choices) {
        match self {
            Self::Model { name } => choices.model = Some(name.trim().to_owned()),
            Self::Effort { name } => choices.effort = Some(name.trim().to_owned()),
            Self::Access { id, lifts } => choices.set_profile(id, lifts.clone()),
            Self::Plan { on } => choices.plan = *on,
        }
    }
}

impl Lectern {
    /// Holds from the session's next message on, and becomes its workspace's default unless it
    /// is full access or lifts denials.
    pub async fn choose(&self, session: SessionId, choice: Choice) -> Result<()> {
        if let Choice::Model { name } | Choice::Effort { name } = &choice
            && !(1..=NAME_CHARS).contains(&name.trim().chars().count())
        {
            let remedy = format!("Type a name of 1 to {NAME_CHARS} characters.");
            return Err(Code::BadRequest.because(remedy));
        }
        self.with(move |hub| hub.choose(session, &choice)).await
    }

    pub(crate) async fn choices(&self, session: SessionId) -> Result<Choices> {
        self.with(move |hub| Ok(hub.session(session)?.choices.clone())).await
    }

    /// Starts the workspace's Codex if need be.
    pub async fn codex_offer(&self, workspace: WorkspaceId) -> Result<CodexOffer> {
        let codex = self.codex(workspace).await?;
        let abilities = codex.abilities();
        let models = if abilities.models { codex.models().await? } else { Vec::new() };
        Ok(CodexOffer { version: codex.version(), abilities, models })
    }

    /// Empty for an account that has none.
    pub async fn rate_limits(&self, workspace: WorkspaceId) -> Result<Vec<RateLimit>> {
        Ok(self.codex(workspace).await?.rate_limits().await?)
    }
}

impl Hub {
    fn choose(&mut self, id: SessionId, choice: &Choice) -> Result<()> {
        self.edit_session(id, |session| choice.apply(&mut session.choices))?;
        let workspace = self.session(id)?.workspace;
        let inheritable = !matches!(choice, Choice::Access { id, lifts } if id == Access::Full.profile_id() || !lifts.is_empty());
        if let Some(workspace) = self.workspaces.get_mut(&workspace).filter(|_| inheritable) {
            choice.apply(&mut workspace.defaults);
            self.unsaved.outline();
        }
        self.save();
        Ok(())
    }
}
