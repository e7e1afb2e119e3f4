//! What a block says, in plain words.

use lectern_text::{ansi, markdown};

use crate::block::PatchedFile;
use crate::block::{Content, Entry, Notice};
use lectern_codex::request::Request;

impl Entry {
    /// Its text for use outside Lectern, without what only a client or a terminal can read.
    pub fn portable_text(&self) -> String {
        match &self.block.content {
            Content::User { .. } => markdown::unmarked(&self.text),
            Content::Assistant => {
                markdown::portable(self.extras.details.first().unwrap_or(&self.text))
            }
            Content::Finding { finding } => {
                format!("{}\n\n{}", finding.heading(), markdown::portable(&self.text))
            }
            content if content.is_markdown() => markdown::portable(&self.text),
            _ => ansi::strip(&self.text),
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind has to be asked")]
impl Content {
    /// The parts that came from the user, the agent or Codex, in the order that they show.
    pub fn words(&self) -> Vec<&str> {
        let mut words: Vec<&String> = Vec::new();
        match self {
            Self::Command { command, .. } => words.push(&command.line),
            Self::Finding { finding } => words.extend([&finding.title, &finding.path]),
            Self::Changes { files } => words.extend(paths(files)),
            Self::TurnChanges { changes } => words.extend(changes.files.iter().map(|f| &f.path)),
            Self::Undo { report } => words.extend(&report.files),
            Self::WebSearch { query } => words.push(query),
            Self::Mcp { server, tool, .. } => words.extend([server, tool]),
            Self::Plan { plan: Some(plan) } => {
                let steps = plan.steps.iter().map(|step| &step.text);
                words.extend(plan.explanation.iter().chain(steps));
            }
            Self::Approval { request, files, .. } => {
                words.extend(asked(request).into_iter().chain(paths(files)));
            }
            Self::Hook { hook, .. } => {
                words.extend([&hook.event].into_iter().chain(&hook.label).chain(&hook.output));
            }
            Self::AutoReview { review } => {
                words.extend([&review.action].into_iter().chain(&review.rationale));
            }
            Self::Image { prompt, path, failure, .. } => {
                words.extend([prompt, failure, path].into_iter().flatten());
            }
            Self::Agent { title, prompt, .. } => words.extend([title].into_iter().chain(prompt)),
            Self::Notice {
                notice:
                    Notice::Warning { text }
                    | Notice::ReviewStarted { subject: text }
                    | Notice::ImageViewed { path: text },
            } => words.push(text),
            Self::Error { message, detail, .. } => {
                words.extend([message].into_iter().chain(detail));
            }
            // The text of these is all that they say, if they say anything.
            Self::User { .. }
            | Self::Assistant
            | Self::Reasoning { .. }
            | Self::Plan { plan: None }
            | Self::Notice { .. }
            | Self::Debug { .. }
            | Self::Unknown { .. } => {}
        }
        words.into_iter().map(String::as_str).collect()
    }
}

impl Content {
    /// What the agent is doing while such a block runs.
    pub fn action(&self) -> Option<String> {
        Some(match self {
            Self::User { .. } => "Waiting for Codex".into(),
            Self::Assistant => "Answering".into(),
            Self::Reasoning { heading } if heading.is_empty() => "Thinking".into(),
            Self::Reasoning { heading } => heading.clone(),
            Self::Command { command, .. } => format!("Running {}", command.line),
            Self::Changes { .. } => format!("Editing {}", self.words().join(", ")),
            Self::Mcp { server, tool, .. } => format!("Calling {server}.{tool}"),
            Self::WebSearch { .. } => "Searching the web".into(),
            Self::Plan { plan: None } => "Writing a plan".into(),
            Self::Image { .. } => "Generating an image".into(),
            Self::Notice { notice: Notice::Compaction } => "Compacting".into(),
            _ => return None,
        })
    }
}

fn paths(files: &[PatchedFile]) -> impl Iterator<Item = &String> {
    files.iter().flat_map(|file| [&file.path].into_iter().chain(&file.moved_to))
}

fn asked(request: &Request) -> Vec<&String> {
    match request {
        Request::Command { line, reason, host, .. } => {
            reason.iter().chain(line).chain(host).collect()
        }
        Request::FileChange { reason, .. } => reason.iter().collect(),
        Request::Permissions { reason, grants } => reason.iter().chain(grants).collect(),
        Request::Questions { questions } => questions.iter().map(|asked| &asked.text).collect(),
        Request::Form { message, detail, .. } => [message].into_iter().chain(detail).collect(),
    }
}
