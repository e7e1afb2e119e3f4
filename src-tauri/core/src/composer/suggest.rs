//! What can finish the word before the caret.

use std::path::Path;

use lectern_codex::event::FileChange;
use lectern_files::index::FileSuggestion;
use lectern_text::mentions::{self, CaretToken, CaretTrigger, Entry};
use lectern_text::template::PREFIX;
use serde::Serialize;
use ts_rs::TS;

use super::PromptInfo;
use crate::error::Result;
use crate::hub::Hub;
use crate::session::SessionId;
use crate::{Lectern, blocking};

const FILE_LIMIT: usize = 50;
const TOUCHED_LIMIT: usize = 50;
const SELECTION: &str = "@selection";

/// The ways to finish one word. The window adds its own commands.
#[derive(Debug, Serialize, TS)]
pub struct Suggestions {
    pub token: CaretToken,
    pub items: Vec<Suggestion>,
    /// Why the list may be incomplete.
    pub warning: Option<String>,
}

/// `text`, or a prompt's command, replaces the token.
#[derive(Debug, PartialEq, Serialize, TS)]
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

impl Lectern {
    /// Nothing, unless the text ends in a word that starts with `/`, `@` or `$`.
    pub async fn suggest(&self, session: SessionId, before: String) -> Result<Option<Suggestions>> {
        let token = blocking(move || Ok(mentions::token_at_caret(&before))).await?;
        let Some(token) = token else { return Ok(None) };
        let query = token.query.clone();
        let (items, warning) = match token.trigger {
            CaretTrigger::Command => (self.suggest_prompts(session, &query).await?, None),
            CaretTrigger::Skill => (self.suggest_skills(session, &query).await?, None),
            CaretTrigger::Mention => self.suggest_files(session, query).await?,
        };
        Ok(Some(Suggestions { token, items, warning }))
    }

    async fn suggest_prompts(&self, session: SessionId, query: &str) -> Result<Vec<Suggestion>> {
        let suggest = |prompt: PromptInfo| {
            let name = query.strip_prefix(&PREFIX[1..]).unwrap_or(query);
            let fits = PREFIX[1..].starts_with(query) || holds(&prompt.name, name);
            fits.then_some(Suggestion::Prompt { prompt })
        };
        Ok(self.prompts(session).await?.into_iter().filter_map(suggest).collect())
    }

    async fn suggest_skills(&self, session: SessionId, query: &str) -> Result<Vec<Suggestion>> {
        let workspace = self.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
        let codex = self.codex(workspace).await?;
        let skills = self.skills(&codex, session).await?;
        let fitting = skills.into_iter().filter(|skill| holds(&skill.name, query));
        let suggest = |skill: lectern_codex::Skill| Suggestion::Skill {
            text: format!("${}", skill.name),
            description: skill.description,
        };
        Ok(fitting.map(suggest).collect())
    }

    async fn suggest_files(
        &self,
        session: SessionId,
        query: String,
    ) -> Result<(Vec<Suggestion>, Option<String>)> {
        let index = self.index(session).await?;
        let (touched, selection) = self
            .with(move |hub| {
                Ok((hub.conversation(session)?.notes.touched.clone(), hub.selection.clone()))
            })
            .await?;
        blocking(move || {
            let selection = SELECTION[1..].starts_with(&query).then(|| {
                let lines = selection.as_ref().and_then(|it| it.within(index.root()));
                let rewrite = |lines| mentions::rewrite(SELECTION, |_| Entry::Missing, Some(lines));
                let reference = lines.map(|lines| rewrite(lines).text);
                Suggestion::Selection { text: SELECTION.into(), reference }
            });
            let found = index.suggest(&query, &touched, FILE_LIMIT);
            let files = found.files.into_iter().map(|file| {
                // A folder's mention is left open, to be typed on.
                let text = match file.is_folder {
                    true => {
                        mentions::mention(&format!("{}/", file.path)).trim_end_matches('"').into()
                    }
                    false => mentions::mention(&file.path),
                };
                Suggestion::File { text, file }
            });
            let building = (!found.status.is_ready).then(|| "Still listing the files…".to_owned());
            Ok((selection.into_iter().chain(files).collect(), found.status.warning.or(building)))
        })
        .await
    }
}

impl Hub {
    /// Remembers the files that the agent changed, latest first, to suggest them before others.
    pub(crate) fn note_touched(&mut self, id: SessionId, changes: &[FileChange]) -> Result<()> {
        let root = self.root(id)?;
        self.converse(id, |conversation| {
            let touched = &mut conversation.notes.touched;
            for change in changes {
                let path = Path::new(change.moved_to.as_ref().unwrap_or(&change.path));
                let Ok(path) = path.strip_prefix(&root).map(Path::to_string_lossy) else {
                    continue;
                };
                touched.retain(|other| *other != path);
                touched.insert(0, path.into_owned());
                touched.truncate(TOUCHED_LIMIT);
            }
        })
    }
}

fn holds(name: &str, query: &str) -> bool {
    name.to_lowercase().contains(&query.to_lowercase())
}
