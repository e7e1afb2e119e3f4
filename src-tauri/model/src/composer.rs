//! Drafts, what they become, and the choices that they go with.

use std::path::Path;

use lectern_codex::{Abilities, Choices, Model};
use lectern_files::index::FileSuggestion;
use lectern_text::mentions::{CaretToken, MentionRejection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Code, Result};
use crate::ids::BlockId;

/// A message as it is typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Draft {
    pub text: String,
    /// The names that `attach_image` gave.
    pub images: Vec<String>,
}

/// A message of the transcript, as it was typed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SentMessage {
    pub block: BlockId,
    pub text: String,
}

/// What a draft would send.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Composed {
    /// Whatever has a problem stays as typed.
    pub text: String,
    pub problems: Vec<DraftProblem>,
}

/// A reason to hold a draft back, unless the user insists.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct DraftProblem {
    /// The part of the draft that it concerns.
    pub text: String,
    pub message: String,
}

impl From<MentionRejection> for DraftProblem {
    fn from(MentionRejection { text, message, .. }: MentionRejection) -> Self {
        Self { text, message }
    }
}

/// One change to a session's choices.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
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

impl Choice {
    pub fn apply(&self, choices: &mut Choices) {
        match self {
            Self::Model { name } => choices.model = Some(name.trim().to_owned()),
            Self::Effort { name } => choices.effort = Some(name.trim().to_owned()),
            Self::Access { id, lifts } => choices.set_profile(id, lifts.clone()),
            Self::Plan { on } => choices.plan = *on,
        }
    }
}

/// What a workspace's Codex can do, and the models that it lists.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct CodexOffer {
    pub version: String,
    pub abilities: Abilities,
    pub models: Vec<Model>,
}

/// The kinds of image that Codex takes.
pub const IMAGE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];
pub const IMAGE_MEBIBYTES: u64 = 20;
/// The most that any other attached file may hold.
const FILE_MEBIBYTES: u64 = 256;
pub const ATTACHMENT_BYTES: u64 = FILE_MEBIBYTES << 20;

/// By its name alone.
pub fn is_image(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    IMAGE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn check_image_size(bytes: u64) -> Result<()> {
    if bytes > IMAGE_MEBIBYTES << 20 {
        return Err(Code::BadRequest.because(format!(
            "An image takes {IMAGE_MEBIBYTES} MiB at most. Attach a smaller one."
        )));
    }
    Ok(())
}

pub fn check_attachment_size(bytes: u64) -> Result<()> {
    if bytes > ATTACHMENT_BYTES {
        return Err(Code::BadRequest.because(format!(
            "A file takes {FILE_MEBIBYTES} MiB at most. Attach a part of it, or write its path in the message."
        )));
    }
    Ok(())
}

/// What some files add to a draft.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Attached {
    pub images: Vec<String>,
    /// The words for each file that is no image: a mention, or the label of a copy.
    pub mentions: Vec<String>,
    /// A sentence for each file that adds nothing.
    pub refusals: Vec<String>,
}

/// A prompt, as lists show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PromptInfo {
    pub name: String,
    pub source: PromptSource,
    pub description: Option<String>,
    pub argument_hint: Option<String>,
    /// Why it cannot be run.
    pub problem: Option<String>,
}

/// Where a prompt comes from. For one name, the first wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum PromptSource {
    User,
    Project,
    BuiltIn,
}

/// The ways to finish one word. The window adds its own commands.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Suggestions {
    pub token: CaretToken,
    pub items: Vec<Suggestion>,
    /// Why the list may be incomplete.
    pub warning: Option<String>,
}

/// `text`, or a prompt's command, replaces the token.
#[derive(Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Suggestion {
    Prompt {
        prompt: PromptInfo,
    },
    /// `reference` is what it would become.
    Selection {
        text: String,
        reference: Option<String>,
    },
    File {
        text: String,
        file: FileSuggestion,
    },
    Skill {
        text: String,
        description: String,
    },
}
