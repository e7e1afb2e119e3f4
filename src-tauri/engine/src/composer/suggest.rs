//! What can finish the word before the caret.

use lectern_config::blocking;
use lectern_model::{PromptInfo, Result, SessionId, Suggestion, Suggestions};
use lectern_text::mentions;
use lectern_text::mentions::{CaretTrigger, Entry};
use lectern_text::template::PREFIX;

use super::prompts;
use crate::hub::Engine;
use crate::{backend, indexes, turns};

const FILE_LIMIT: usize = 50;
const SELECTION: &str = "@selection";

/// Nothing, unless the text ends in a word that starts with `/`, `@` or `$`.
pub async fn suggest(
    engine: &Engine,
    session: SessionId,
    before: String,
) -> Result<Option<Suggestions>> {
    let token = blocking(move || Ok(mentions::token_at_caret(&before))).await?;
    let Some(token) = token else { return Ok(None) };
    let query = token.query.clone();
    let (items, warning) = match token.trigger {
        CaretTrigger::Command => (suggest_prompts(engine, session, &query).await?, None),
        CaretTrigger::Skill => (suggest_skills(engine, session, &query).await?, None),
        CaretTrigger::Mention => suggest_files(engine, session, query).await?,
    };
    Ok(Some(Suggestions { token, items, warning }))
}

async fn suggest_prompts(
    engine: &Engine,
    session: SessionId,
    query: &str,
) -> Result<Vec<Suggestion>> {
    let suggest = |prompt: PromptInfo| {
        let name = query.strip_prefix(&PREFIX[1..]).unwrap_or(query);
        let fits = PREFIX[1..].starts_with(query) || holds(&prompt.name, name);
        fits.then_some(Suggestion::Prompt { prompt })
    };
    Ok(prompts::prompts(engine, session).await?.into_iter().filter_map(suggest).collect())
}

async fn suggest_skills(
    engine: &Engine,
    session: SessionId,
    query: &str,
) -> Result<Vec<Suggestion>> {
    let workspace = engine.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
    let codex = backend::codex(engine, workspace).await?;
    let skills = turns::skills(engine, &codex, session).await?;
    let fitting = skills.into_iter().filter(|skill| holds(&skill.name, query));
    let suggest = |skill: lectern_codex::Skill| Suggestion::Skill {
        text: format!("${}", skill.name),
        description: skill.description,
    };
    Ok(fitting.map(suggest).collect())
}

async fn suggest_files(
    engine: &Engine,
    session: SessionId,
    query: String,
) -> Result<(Vec<Suggestion>, Option<String>)> {
    let index = indexes::index(engine, session).await?;
    let (touched, selection) = engine
        .with(move |hub| {
            Ok((hub.conversation(session)?.notes.touched.clone(), super::selection::current(hub)))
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
                true => mentions::mention(&format!("{}/", file.path)).trim_end_matches('"').into(),
                false => mentions::mention(&file.path),
            };
            Suggestion::File { text, file }
        });
        let building = (!found.status.is_ready).then(|| "Still listing the files…".to_owned());
        Ok((selection.into_iter().chain(files).collect(), found.status.warning.or(building)))
    })
    .await
}

fn holds(name: &str, query: &str) -> bool {
    name.to_lowercase().contains(&query.to_lowercase())
}
